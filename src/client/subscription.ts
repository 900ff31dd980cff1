import type { Match, MatchEvent, PresenceFrame } from '../protocol';
import { hasCode } from './errors';
import type { Push } from './socket';
import type { Connection } from './connection';
import { applyEvent, endingOf } from './state';
import { deferred, sleep } from './timing';

export interface SubscriptionListener {
  /** `arrivedAt` is null for an event that was missed and sent again. */
  event(event: MatchEvent, arrivedAt: number | null): void;
  /** The match has changed, and is up to date. */
  change(): void;
  failed(error: Error): void;
}

/** Keeps one match's state across sockets, with every event once and in order. */
export class Subscription {
  /** Subscribed on the present socket, and caught up. */
  live = false;
  /** The snapshot that the missed events lead up to. */
  private target: Match | null = null;
  /** Frames that came before their snapshot had been taken in. */
  private held: Push[] | null = [];
  private subscribing = true;
  /** The socket has dropped since the last `subscribe` was sent. */
  private interrupted = false;
  private stopped = false;
  private isLive = deferred();
  private readonly stopListening: (() => void)[];
  match!: Match;

  constructor(
    private readonly connection: Connection,
    private readonly matchId: string,
    private readonly listener: SubscriptionListener,
  ) {
    this.stopListening = [
      connection.on('push', (push) => push.data.matchId === matchId && this.receive(push)),
      connection.on('status', (status) => {
        if (connection.error) this.fail(connection.error);
        else if (status === 'reconnecting') this.resume();
      }),
    ];
  }

  get behind(): boolean {
    return this.target !== null;
  }

  /** Resolves at the first snapshot. The listener hears nothing until the caller has had its turn to listen. */
  async start(): Promise<void> {
    try {
      this.match = await this.subscribe();
    } catch (error) {
      this.fail(error as Error);
      throw error;
    }
    void sleep(0).then(() => this.adopt(this.match));
  }

  caughtUp(): Promise<void> {
    return this.isLive.promise;
  }

  fail(error: Error): void {
    if (this.stopped) return;
    this.stop();
    this.fallBehind();
    this.isLive.reject(error);
    this.listener.failed(error);
  }

  private stop(): void {
    this.stopped = true;
    for (const stop of this.stopListening) stop();
  }

  private fallBehind(): void {
    if (this.live) this.isLive = deferred();
    this.live = false;
  }

  private subscribe(after?: number): Promise<Match> {
    return this.connection.retrying(async () => {
      if (this.stopped) return this.match;
      this.held = [];
      this.interrupted = false;
      return (await this.connection.request('subscribe', { matchId: this.matchId, after })).match;
    });
  }

  private resume(): void {
    this.fallBehind();
    this.interrupted = true;
    if (this.subscribing) return;
    this.subscribing = true;
    this.subscribe(this.match.seq)
      .catch(async (error: unknown) => {
        // The server has lost events that we have seen. Its state is the one that counts.
        if (!hasCode(error, 'invalid_request')) throw error;
        return (this.match = await this.subscribe());
      })
      .then((snapshot) => this.adopt(snapshot))
      .catch((error: Error) => this.fail(error));
  }

  private adopt(snapshot: Match): void {
    if (this.stopped) return;
    const held = this.held ?? [];
    this.held = null;
    this.subscribing = false;
    if (this.interrupted) return this.resume();
    this.target = snapshot;
    const lost =
      snapshot.status === 'ended' && this.match.status !== 'ended' && snapshot.seq <= this.match.seq;
    if (lost) this.take(endingOf(snapshot, this.match.seq + 1), null);
    else this.settle();
    // Those past a gap are from the subscription before, and come again.
    for (const push of held) if ((push.data.seq ?? 0) <= this.match.seq + 1) this.receive(push);
  }

  private receive(push: Push): void {
    const { seq } = push.data;
    if (this.stopped) return;
    if (this.held) this.held.push(push);
    else if (push.event === 'presence.updated') this.showPresence(push as unknown as PresenceFrame);
    else if (seq === this.match.seq + 1) {
      const event = { event: push.event, data: push.data } as MatchEvent;
      this.take(event, this.behind ? null : push.arrivedAt);
    } else if (seq !== undefined && seq > this.match.seq) this.resume();
  }

  private showPresence({ data: { connected } }: PresenceFrame): void {
    const shown = (match: Match): Match => ({
      ...match,
      seats: match.seats.map((seat) => ({ ...seat, connected: connected[seat.seat] ?? false })),
    });
    this.match = shown(this.match);
    this.target &&= shown(this.target);
    this.settle();
  }

  private take(event: MatchEvent, arrivedAt: number | null): void {
    this.match = applyEvent(this.match, event);
    this.reachTarget();
    this.listener.event(event, arrivedAt);
    this.settle();
  }

  /** The snapshot has what no event tells, such as a time limit that an outage has moved. */
  private reachTarget(): void {
    if (this.target?.seq === this.match.seq) this.match = this.target;
    else if (this.target && this.target.seq > this.match.seq && this.match.status !== 'ended') return;
    this.target = null;
  }

  private settle(): void {
    this.reachTarget();
    if (this.behind || this.stopped || this.subscribing) return;
    this.live = true;
    this.isLive.resolve();
    if (this.match.status === 'ended') this.stop();
    this.listener.change();
  }
}
