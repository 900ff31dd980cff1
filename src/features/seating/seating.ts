import { Injectable } from '@nestjs/common';
import { Database, Events } from '../../infra';
import { Matches } from '../../live';
import { SeatingChange } from './change';
import { Presence } from './presence';

/** The one way to change what users are doing. */
@Injectable()
export class Seating {
  constructor(
    private readonly database: Database,
    private readonly matches: Matches,
    private readonly presence: Presence,
    private readonly events: Events,
  ) {}

  /** Runs `work` in a transaction, and notifies the users once it has committed. */
  async change<Result>(work: (change: SeatingChange) => Promise<Result>): Promise<Result> {
    const { result, change } = await this.database.transaction(async (tx) => {
      const change = new SeatingChange(tx, this.matches, this.presence);
      return { result: await work(change), change };
    });
    for (const notice of change.notices) this.events.notify(...notice);
    if (change.seatedIds.length > 0) this.events.emit('users.playingChanged', { userIds: change.seatedIds });
    for (const { userId, activity, hasOtherSeat } of change.arrivals) {
      if (await hasOtherSeat) await this.events.emitAndWait('user.seated', { userId, activity });
    }
    return result;
  }

  /**
   * Takes a user out of every lobby and queue, but not out of a match. Call it outside any transaction.
   * A user with `deletedAt` is never seated again, so a call after that is final.
   */
  async withdraw(userId: string): Promise<void> {
    await this.events.emitAndWait('user.withdrawn', { userId });
  }
}
