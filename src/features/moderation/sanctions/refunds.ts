import { Injectable } from '@nestjs/common';
import type { Caller, SanctionRow, Transaction } from '../../../infra';
import { RatingCorrections, REFUND_WINDOW_MS } from '../../stats';
import { writeLog } from '../mod-log';
import { accountsOf } from '../own-accounts';

@Injectable()
export class Refunds {
  constructor(private readonly corrections: RatingCorrections) {}

  /**
   * Gives a ban's victims the points that they have not had back yet. `moderator` is null if the refund came with
   * the ban. The transaction must hold no user's lock: taking the victims' after it could deadlock with the archiver.
   */
  async give(tx: Transaction, ban: SanctionRow, moderator: Caller | null): Promise<void> {
    const { id: refId, userId, createdAt } = ban;
    const from = new Date(createdAt.getTime() - REFUND_WINDOW_MS);
    const to = ban.liftedAt ?? ban.expiresAt ?? new Date();
    const refunds = await this.corrections.refundVictims(tx, await accountsOf(tx, userId), { from, to });
    if (refunds.length === 0 && moderator === null) return;
    const points = refunds.reduce((sum, refund) => sum + refund.points, 0);
    const players = new Set(refunds.map((refund) => refund.userId)).size;
    const note = `${points} points to ${players} player${players === 1 ? '' : 's'}`;
    await writeLog(tx, { moderator, action: 'refund', userId, refId, note });
  }
}
