import type { MatchEvent, RatingChange, SlapAnswer } from '../protocol';
import type { Connection } from './connection';
import { closed } from './errors';
import { RatingWatcher } from './rating-watcher';
import type { RestCall } from './rest';
import { Subscription } from './subscription';

/** What is known of the current pile, by card number. A new pile is a new object. */
export class PileState {
  readonly arrivals = new Map<number, number>();
  readonly laidBy = new Map<number, number>();
  readonly plays = new Map<number, Promise<number | null>>();
  readonly slaps = new Map<number, Promise<SlapAnswer | null>>();
}

/** What all of a client's tables for one match share, since a socket can subscribe to a match only once. */
export class SharedMatch {
  readonly subscription: Subscription;
  pile = new PileState();
  private readonly ratings: RatingWatcher;
  private rated?: Promise<RatingChange[] | null>;
  private started?: Promise<void>;
  private openTables = 0;

  constructor(
    readonly connection: Connection,
    get: RestCall<'get'>,
    readonly matchId: string,
    onOver: () => void,
  ) {
    const subscription = new Subscription(connection, matchId);
    this.subscription = subscription;
    this.ratings = new RatingWatcher(connection, get, matchId);
    subscription.on('event', ({ event, arrivedAt }) => this.onEvent(event, arrivedAt));
    subscription.on('change', () => subscription.match.status === 'ended' && onOver());
    subscription.on('failed', () => {
      this.ratings.stop();
      onOver();
    });
  }

  /** Counts one more table, and resolves at the first snapshot. */
  acquire(): Promise<void> {
    this.openTables++;
    return (this.started ??= this.subscription.start());
  }

  /** Unsubscribes when the last table has closed. */
  release(): void {
    if (--this.openTables > 0) return;
    this.subscription.fail(closed('table'));
    this.connection.request('unsubscribe', { matchId: this.matchId }).catch(() => undefined);
  }

  /** Call it once the match has ended. It also puts the changes on the match. */
  ratingChanges(): Promise<RatingChange[] | null> {
    const { subscription } = this;
    return (this.rated ??= this.ratings.changesOf(subscription.match).then((ratingChanges) => {
      if (ratingChanges) subscription.match = { ...subscription.match, ratingChanges };
      return ratingChanges;
    }));
  }

  private onEvent({ event, data }: MatchEvent, arrivedAt: number | null): void {
    if (event === 'pile.won') this.pile = new PileState();
    if (event !== 'card.played') return;
    this.pile.laidBy.set(data.number, data.seat);
    if (arrivedAt !== null) this.pile.arrivals.set(data.number, arrivedAt);
  }
}
