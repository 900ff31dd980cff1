import type { Match, MatchEvent, SlapAnswer } from '../protocol';
import { Emitter } from './emitter';
import { closed, hasCode } from './errors';
import { Subscription } from './subscription';
import type { Connection } from './connection';
import { topCombinations } from './state';
import { deferred } from './timing';

export interface TableEvents {
  /** Every match event, once and in order, those missed while away included. `match` already shows it. */
  event: MatchEvent;
  /** The match as it now stands: once at the start, and after each change. Act and draw on this. */
  change: Match;
}

export interface SlapOptions {
  /** The card to slap. By default, the top one. */
  number?: number;
  /** By default, the time since that card arrived. */
  reactionMs?: number;
}

/** What is known of the pile that is on the table. A new pile is a new object. */
class PileNotes {
  readonly arrivals = new Map<number, number>();
  readonly layers = new Map<number, number>();
  readonly plays = new Map<number, Promise<number | null>>();
  readonly slaps = new Map<number, Promise<SlapAnswer | null>>();
}

/** The table has moved on, which is part of the game and no fault. */
const OVERTAKEN = ['not_your_turn', 'pile_taken', 'match_ended', 'not_seated', 'closed'];

/** A match that you play or watch. Get one from `client.table()`. */
export class Table extends Emitter<TableEvents> {
  /** Resolves to the ended match. Rejects if the table or its client closes first. */
  readonly ended: Promise<Match>;
  private readonly subscription: Subscription;
  private pile = new PileNotes();
  private over = false;

  private constructor(
    private readonly connection: Connection,
    readonly matchId: string,
    private readonly onOver: () => void,
  ) {
    super();
    const end = deferred<Match>();
    this.ended = end.promise;
    this.subscription = new Subscription(connection, matchId, {
      event: (event, arrivedAt) => this.note(event, arrivedAt),
      change: () => {
        if (this.match.status === 'ended') {
          this.finish();
          end.resolve(this.match);
        }
        this.emit('change', this.match);
      },
      failed: (error) => {
        this.finish();
        end.reject(error);
      },
    });
  }

  /** @internal */
  static async open(connection: Connection, matchId: string, onOver: () => void): Promise<Table> {
    const table = new Table(connection, matchId, onOver);
    await table.subscription.start();
    return table;
  }

  /** The match as it stands. Each change makes a new object. */
  get match(): Match {
    return this.subscription.match;
  }

  /** Your seat; null if you only watch. */
  get seat(): number | null {
    return this.match.seats.find(({ user }) => user.id === this.connection.user?.id)?.seat ?? null;
  }

  get myTurn(): boolean {
    return this.inPlay && this.match.next?.seat === this.seat;
  }

  /** Whether you are in the match, and its top card completes a combination. */
  get slappable(): boolean {
    return this.inPlay && topCombinations(this.match).length > 0;
  }

  private get inPlay(): boolean {
    const seated = this.match.seats[this.seat ?? -1]?.status === 'playing';
    return seated && this.match.status === 'playing' && !this.subscription.behind && !this.over;
  }

  /** Agrees to the rules. `entropy` goes into the shuffle, and is random by default. */
  async ready(entropy: string = randomHex()): Promise<void> {
    await this.command(
      () => this.connection.request('ready', { matchId: this.matchId, entropy }),
      ['match_ended'],
    );
  }

  /** Lays your top card. Resolves to its number, or to null if it is not your turn or a slap came first. */
  play(): Promise<number | null> {
    const { pile, seat, matchId } = this;
    const number = this.myTurn ? this.match.next?.number : undefined;
    if (number === undefined) return Promise.resolve(null);
    const play =
      pile.plays.get(number) ??
      this.command(async () => {
        if (pile.layers.has(number)) return pile.layers.get(number) === seat ? number : null;
        // The winner of a pile leads with the very number that was waiting, so the server cannot tell.
        if (this.pile !== pile) return null;
        return (await this.connection.request('play', { matchId, number })).number;
      }, OVERTAKEN);
    return share(pile.plays, number, play);
  }

  /** Slaps, rightly or wrongly. Resolves to the ruling, or to null if there is nothing that you could slap. */
  slap(options: SlapOptions = {}): Promise<SlapAnswer | null> {
    const now = performance.now();
    const { pile, matchId } = this;
    const number = options.number ?? this.match.pile.cards.at(-1)?.number;
    if (number === undefined || !this.inPlay) return Promise.resolve(null);
    const arrivedAt = pile.arrivals.get(number);
    const reactionMs = options.reactionMs ?? (arrivedAt === undefined ? undefined : now - arrivedAt);
    const slap =
      pile.slaps.get(number) ??
      this.command(() => this.connection.request('slap', { matchId, number, reactionMs }), OVERTAKEN);
    return share(pile.slaps, number, slap);
  }

  async resign(): Promise<void> {
    await this.command(() => this.connection.request('resign', { matchId: this.matchId }), ['match_ended']);
  }

  /** Stops following the match. It does not resign. */
  close(): void {
    if (this.over) return;
    this.subscription.fail(closed('table'));
    this.connection.request('unsubscribe', { matchId: this.matchId }).catch(() => undefined);
  }

  /** Each attempt waits until the table is up to date, so that it can see whether it still makes sense. */
  private async command<Value>(attempt: () => Promise<Value>, harmless: string[]): Promise<Value | null> {
    const { subscription } = this;
    try {
      return await this.connection.retrying(() =>
        subscription.live ? attempt() : subscription.caughtUp().then(attempt),
      );
    } catch (error) {
      if (hasCode(error, ...harmless)) return null;
      throw error;
    }
  }

  private finish(): void {
    this.over = true;
    this.onOver();
  }

  private note(event: MatchEvent, arrivedAt: number | null): void {
    if (event.event === 'pile.won') this.pile = new PileNotes();
    if (event.event === 'card.played') {
      this.pile.layers.set(event.data.number, event.data.seat);
      if (arrivedAt !== null) this.pile.arrivals.set(event.data.number, arrivedAt);
    }
    this.emit('event', event);
  }
}

/** Calls for the same card get the one command that is under way. */
function share<Value>(
  underWay: Map<number, Promise<Value>>,
  number: number,
  move: Promise<Value>,
): Promise<Value> {
  underWay.set(number, move);
  return move.finally(() => underWay.get(number) === move && underWay.delete(number));
}

function randomHex(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
