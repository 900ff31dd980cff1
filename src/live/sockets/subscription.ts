import { allowForStall, toTenths } from '../../core/fairness';
import type { Link } from '../../core/referee';
import type { LinkTiming, Match, MatchEvent } from '../../core/wire';
import { pushedFrame } from '../../infra';
import type { Feed, Reader } from '../feeds/feed';
import type { Feeds } from '../feeds/feeds';
import { Frame, NO_RUN } from '../feeds/frame';
import { assertReached } from '../feeds/long-polls';
import type { Bytes } from '../feeds/message-pack';
import { compactEvent } from './codecs';
import type { ActiveSubscription, Connection } from './connection';
import { PresenceUpdatedDto } from './frames.dto';
import type { SharedFrame } from './shared-frame';
import { encodeText } from './socket-writer';

const CATCH_UP_PAGE = 250;
const CATCH_UP_RETRY_MS = 250;

export type Client = Connection<Subscription>;

interface TimedSlap {
  number: number;
  link: LinkTiming;
  stallMs: number;
}

/** One socket following one match: every event past a `seq`, in order, with no gap or repeat. */
export class Subscription implements Reader, ActiveSubscription {
  private readonly feed: Feed;
  /** The last `seq` sent. Null until the snapshot has gone out, and after the end. */
  private seq: number | null = null;
  /** The run of the last frame sent. */
  private run = NO_RUN;
  /** The match's number on a compact socket, and otherwise undefined. */
  private number: number | undefined;
  private userIds: readonly string[] = [];
  private seated = false;
  private presence = '';
  private catchingUp = false;
  /** Cards from this number on reached the socket live. */
  private liveFrom = Infinity;
  private lastSlap: TimedSlap | null = null;
  private releases: (() => void)[] | null = [];

  constructor(
    private readonly client: Client,
    private readonly feeds: Feeds,
    readonly matchId: string,
  ) {
    this.feed = feeds.join(matchId, this);
  }

  /** `release` is called when the subscription closes. */
  holding(release: () => void): void {
    if (this.releases) this.releases = this.releases.concat(release);
    else release();
  }

  async snapshot(after: number | undefined): Promise<{ match: Match; seated: boolean }> {
    const match = await this.feeds.snapshot(this.feed);
    const userId = this.link()?.[0];
    if (userId && after && after > match.seq && match.status !== 'ended')
      await this.feeds.reportRewind(this.feed, userId, after);
    assertReached(match, after ?? 0);
    this.userIds = match.seats.map(({ user }) => user.id);
    this.takeSeat();
    return { match, seated: this.seated };
  }

  /** Call it once the snapshot has been sent. */
  start(match: Match, after: number = match.seq): void {
    if (match.status === 'ended' && after >= match.seq) return this.close();
    if (!this.releases) return;
    this.seq = after;
    this.number = this.client.matchNumbers?.assign(this.matchId);
    this.presence = match.seats.map(({ connected }) => connected).join();
    if (after < this.feed.head) void this.catchUp();
  }

  close(): void {
    const { releases } = this;
    if (!releases) return;
    this.releases = null;
    this.seq = null;
    for (const release of releases) release();
    if (this.client.subscriptions.get(this.matchId) === this) this.client.subscriptions.delete(this.matchId);
    this.feeds.leave(this.feed, this, this.link() !== null && !this.feed.ended);
  }

  link(): Link | null {
    const caller = this.client.session?.caller;
    // Before the snapshot the seats are not known here, and the owner ignores a user who has none.
    if (!caller?.scopes.includes('play') || (this.userIds.length > 0 && !this.seated)) return null;
    return [caller.user.id, this.client.reportedAllowanceMs];
  }

  reportLink(): void {
    const wasSeated = this.seated;
    this.takeSeat();
    if (wasSeated || this.seated || this.userIds.length === 0) this.feeds.report(this.feed);
  }

  offer(frame: Frame): void {
    if (this.seq === null || this.catchingUp) return;
    if (frame.seq === this.seq + 1) {
      if (frame.card > 0 && frame.card < this.liveFrom) this.liveFrom = frame.card;
      this.send(frame);
    } else if (frame.seq > this.seq) void this.catchUp();
    else if (frame.last) this.send(renumbered(frame, this.seq + 1));
  }

  refresh(): void {
    if (this.seq === null) return;
    const { connected, head } = this.feed;
    if (connected && connected.join() !== this.presence) {
      this.presence = connected.join();
      this.client.send(pushedFrame(PresenceUpdatedDto, { matchId: this.matchId, connected }));
    }
    if (this.seq < head) void this.catchUp();
  }

  /** Sends a frame that has no `seq`, unless the snapshot has yet to go out. */
  push(frame: SharedFrame, exceptUserIds: readonly string[]): void {
    const { client } = this;
    if (this.seq !== null && !exceptUserIds.includes(client.session?.caller.user.id ?? ''))
      frame.sendTo(client);
  }

  /** This socket's measurements of a slap, or null if it did not get the card live. A retry keeps the first ones. */
  timeSlap(number: number, claimedMs: number | undefined, receivedAt: number): TimedSlap | null {
    if (this.lastSlap?.number === number) return this.lastSlap;
    const sentAt = number >= this.liveFrom ? this.feed.sentAt(number) : undefined;
    if (sentAt === undefined) return null;
    const { roundTrips, node } = this.client;
    const elapsedMs = toTenths(Math.max(0, receivedAt - sentAt));
    const stallMs = toTenths(
      Math.min(elapsedMs, node.stalls.writeWaitMs(sentAt) + node.stalls.readWaitMs(receivedAt)),
    );
    const measured = {
      elapsedMs,
      claimedMs: claimedMs === undefined ? null : toTenths(Math.min(claimedMs, elapsedMs)),
      roundTripMs: roundTrips.medianMs,
      allowanceMs: roundTrips.allowanceMs,
    };
    return (this.lastSlap = { number, link: allowForStall(measured, stallMs), stallMs });
  }

  private takeSeat(): void {
    const seated = this.userIds.includes(this.client.session?.caller.user.id ?? '');
    if (seated && !this.seated) this.feed.putFirst(this);
    this.seated = seated;
  }

  private send(frame: Frame): void {
    this.seq = frame.seq;
    this.client.writer.write(this.encode(frame));
    this.run = frame.run;
    if (this.seated) this.client.budget.earn();
    if (frame.last) this.close();
  }

  private encode(frame: Frame): Bytes {
    if (this.number === undefined) return (frame.encoded ??= encodeText(frame.text));
    const follows = frame.run !== NO_RUN && frame.run === this.run;
    return compactEvent(frame.code, this.number, follows ? frame.changes : frame.whole);
  }

  private async catchUp(): Promise<void> {
    if (this.catchingUp) return;
    this.catchingUp = true;
    this.liveFrom = Infinity;
    while (this.seq !== null && this.seq < this.feed.head && this.client.writer.open) {
      // A log that has lost these frames ends its match, and the feed's next report reveals that.
      const frames = await this.feed.read(this.seq, CATCH_UP_PAGE).catch((): Frame[] => []);
      if (frames.length === 0) {
        setTimeout(() => this.refresh(), CATCH_UP_RETRY_MS).unref();
        break;
      }
      for (const frame of frames) if (this.releases) this.send(frame);
      await this.client.writer.drained();
    }
    this.catchingUp = false;
  }
}

/** A match that Redis has lost ends at a `seq` that its readers have passed. They still get its end, as their next event. */
function renumbered({ event }: Frame, seq: number): Frame {
  return Frame.of({ ...event, data: { ...event.data, seq } } as MatchEvent);
}
