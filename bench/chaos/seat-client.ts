import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame } from '../../harness/api/socket-client';
import type { SeededRandom } from '../../harness/random';
import { combinationsAt, type Match, type MatchEvent, type Next, type PileCard } from '../../src/core/wire';
import type { Sent, View } from './evidence';
import { WatchedSocket } from './watched-socket';

/** The refusals that a player may get when the match has moved on since it sent the command. */
const EXPECTED_REFUSALS = ['not_your_turn', 'pile_taken', 'match_ended', 'not_seated'];
const RETRY_MS = 250;

export interface Account {
  userId: string;
  token: string;
}

/** One player at one match, on any node. It reconnects, repeats commands, and notes all that it sees. */
export class SeatClient {
  readonly view: View;
  readonly unexpected: string[] = [];
  connection: WatchedSocket | null = null;
  private match: Match | null = null;
  private seq = 0;
  private pile: PileCard[] = [];
  private next: Next | null = null;
  private laying = false;
  private ended = false;

  constructor(
    private readonly account: Account,
    matchId: string,
    private readonly random: SeededRandom,
    /** Asked at each card. */
    private readonly resigns: (cardsLaid: number) => boolean,
  ) {
    this.view = { matchId, seat: -1, events: [], sent: [], gaps: [] };
  }

  /** Resolves once `match.ended` has come. */
  async play(urls: readonly string[]): Promise<void> {
    // Those with the longer timeout are still connected when a frozen node wakes.
    const timeoutMs = this.random.pick([3_000, 9_000]);
    let lostAt: number | null = null;
    while (!this.ended) {
      // Drawn for each socket, so that tables have both kinds, and a seat changes kind when it comes back.
      const compact = this.random.chance(0.5);
      const connection = new WatchedSocket(
        this.random.pick(urls),
        this.account.token,
        timeoutMs,
        compact,
        (text, frame) => {
          if (this.connection === connection && 'seq' in frame.data)
            this.see(text, frame as unknown as MatchEvent);
        },
      );
      this.connection = connection;
      await connection.opened;
      const subscribed = await this.subscribe(connection);
      if (subscribed && lostAt !== null) this.view.gaps.push([lostAt, Date.now()]);
      await connection.closed;
      if (subscribed) lostAt = Date.now();
      await sleep(this.random.between(10, 60));
    }
  }

  private async subscribe(connection: WatchedSocket): Promise<boolean> {
    while (connection.open) {
      const reply = await connection.ask('subscribe', { matchId: this.view.matchId, after: this.seq });
      if (reply.event === 'ack') {
        this.sitDown(reply.data.match as Match);
        return true;
      }
      if (reply.data.code !== 'unavailable') this.giveUp(`subscribe: ${JSON.stringify(reply.data)}`);
      else if (connection.open) await sleep(RETRY_MS);
    }
    return false;
  }

  private sitDown(match: Match): void {
    // Events that came in the snapshot's packet have been read by now, and may include the end.
    if (match.status === 'ended' && this.seq >= match.seq && !this.ended)
      this.giveUp('the match ended, but match.ended never came');
    if (this.match) return;
    this.match = match;
    this.view.seat = match.seats.findIndex(({ user }) => user.id === this.account.userId);
    void this.command({ command: 'ready' }).then(() => this.lay());
  }

  private giveUp(why: string): void {
    this.unexpected.push(`${this.view.matchId} seat ${this.view.seat}: ${why}`);
    this.ended = true;
    this.connection?.drop();
  }

  private see(text: string, { event, data }: MatchEvent): void {
    this.view.events.push({ text, at: Date.now() });
    this.seq = data.seq;
    this.next = data.next;
    if (event === 'pile.won') this.pile = [];
    if (event === 'card.played') this.react(data);
    if (event !== 'match.ended') return void this.lay();
    this.ended = true;
    // The acks of the last step follow its events.
    setTimeout(() => this.connection?.drop(), 50);
  }

  private react({ number, seat, card }: PileCard): void {
    this.pile.push({ number, seat, card });
    const slappable = combinationsAt(this.pile, number, this.match?.rules.slapRules ?? []).length > 0;
    if (this.random.chance(slappable ? 0.8 : 0.02))
      setTimeout(() => void this.command({ command: 'slap', number }), this.random.between(110, 280));
    const resigned = this.view.sent.some(({ command }) => command === 'resign');
    if (!resigned && this.resigns(number)) void this.command({ command: 'resign' });
  }

  private async lay(): Promise<void> {
    if (this.laying) return;
    this.laying = true;
    while (!this.ended && this.next?.seat === this.view.seat) {
      const { seq } = this;
      await this.command({ command: 'play', number: this.next.number });
      if (this.seq === seq) await sleep(RETRY_MS);
    }
    this.laying = false;
  }

  /** Sends it until it is answered. One in ten is sent twice, as by a client that timed out. */
  private async command(sent: Sent): Promise<void> {
    if (this.random.chance(0.1)) void this.sendUntilAnswered({ ...sent });
    await this.sendUntilAnswered(sent);
  }

  private async sendUntilAnswered(sent: Sent): Promise<void> {
    this.view.sent.push(sent);
    const data = { matchId: this.view.matchId, number: sent.number };
    while (!this.ended && this.connection) {
      const reply = await this.connection.ask(sent.command, data);
      if (reply.data.code !== 'unavailable') return this.note(sent, reply);
      await sleep(RETRY_MS);
    }
  }

  private note(sent: Sent, { event, data }: Frame): void {
    // A match against house bots pauses when its player's socket drops, and a repeat can arrive before it resumes.
    const isAutoPaused = data.code === 'match_paused' && this.match?.seats.some(({ user }) => user.houseBot);
    if (event === 'ack') sent.ack = data;
    else if (!isAutoPaused && !EXPECTED_REFUSALS.includes(String(data.code)))
      this.unexpected.push(`${this.view.matchId} ${sent.command}: ${JSON.stringify(data)}`);
  }
}
