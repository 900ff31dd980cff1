import { Injectable } from '@nestjs/common';
import { Matches } from '../game/matches';
import { Log } from '../platform/log';
import { Database } from '../platform/prisma/database';
import { Broadcast } from '../platform/redis/broadcast';
import type { Activity } from '../protocol';
import { SeatingChange } from './change';

type ArrivalHook = (userId: string, activity: Activity) => Promise<void>;
type WithdrawalHook = (userId: string) => Promise<void>;

/** The one way to change what users are doing. */
@Injectable()
export class Seating {
  private readonly arrivalHooks: ArrivalHook[] = [];
  private readonly withdrawalHooks: WithdrawalHook[] = [];

  constructor(
    private readonly database: Database,
    private readonly matches: Matches,
    private readonly broadcast: Broadcast,
    private readonly log: Log,
  ) {}

  /** Runs `work` in a transaction, and tells the users once it has committed. */
  async change<Result>(work: (change: SeatingChange) => Promise<Result>): Promise<Result> {
    const { result, change } = await this.database.$transaction(async (tx) => {
      const change = new SeatingChange(tx, this.matches);
      return { result: await work(change), change };
    });
    for (const [userIds, notice] of change.notices) this.broadcast.notify(userIds, notice);
    for (const [userId, activity] of change.arrivals) {
      // The move stands whatever becomes of the tidying after it.
      for (const hook of this.arrivalHooks) {
        await hook(userId, activity).catch((error: unknown) => this.log.problemFor(error, { userId }));
      }
    }
    return result;
  }

  /** Called once a user has sat down in a lobby or joined a queue, outside that transaction. */
  onArrival(hook: ArrivalHook): void {
    this.arrivalHooks.push(hook);
  }

  onWithdrawal(hook: WithdrawalHook): void {
    this.withdrawalHooks.push(hook);
  }

  /**
   * Takes a user out of every lobby and queue, but not out of a match. Call it outside any transaction.
   * A user with `deletedAt` is never seated again, so a call after that is final.
   */
  async withdraw(userId: string): Promise<void> {
    for (const hook of this.withdrawalHooks) await hook(userId);
  }
}
