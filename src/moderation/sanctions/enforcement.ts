import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { userAndBots } from '../../accounts';
import { Events } from '../../events';
import { Matches } from '../../game';
import {
  BackgroundJobs,
  columnsOf,
  Database,
  Logger,
  prepared,
  Problem,
  type SanctionRow,
} from '../../platform';
import { Seating } from '../../seating';
import { RatingCorrections } from '../../stats';
import { writeLog } from '../mod-log';
import { BanColumns } from './ban-columns';

const EVERY_MS = 1_000;
const BATCH = 20;
const RETRY_MS = 5_000;

/** A new ban's `dueAt`: any node takes the work up then, in case the one that made the ban could not finish it. */
export function nextAttemptAt(): Date {
  return new Date(Date.now() + RETRY_MS);
}

export function isActive({ liftedAt, expiresAt }: SanctionRow): boolean {
  return !liftedAt && (!expiresAt || expiresAt.getTime() > Date.now());
}

/** What follows from a ban outside its transaction: unseating, the refund, and its end. Every step may be repeated. */
@Injectable()
export class Enforcement implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly columns: BanColumns,
    private readonly seating: Seating,
    private readonly matches: Matches,
    private readonly corrections: RatingCorrections,
    private readonly events: Events,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.every(EVERY_MS, 'enforce bans', () => this.followUp());
  }

  /** Never fails: the ban is committed, and what cannot be done now is done at its `dueAt`. */
  async begin(ban: SanctionRow): Promise<void> {
    await this.enforce(ban).catch((error: unknown) => this.logger.problemFor(error, { sanctionId: ban.id }));
  }

  private async followUp(): Promise<void> {
    const due = await prepared<SanctionRow>(this.database)`
      SELECT ${columnsOf('Sanction')} FROM "Sanction" WHERE "dueAt" <= ${new Date()} ORDER BY "dueAt" LIMIT ${BATCH}`;
    for (const ban of due) {
      const { id, dueAt } = ban;
      // Moving `dueAt` on keeps the other nodes off it, and brings it back if this attempt fails.
      const { count } = await this.database.sanction.updateMany({
        where: { id, dueAt },
        data: { dueAt: nextAttemptAt() },
      });
      if (count === 0) continue;
      if (!isActive(ban)) {
        await this.columns.update(ban.userId, (tx) =>
          tx.sanction.update({ where: { id }, data: { dueAt: null } }),
        );
      } else if (await this.enforce(ban)) {
        await this.database.sanction.update({ where: { id }, data: { dueAt: ban.expiresAt } });
      }
    }
  }

  /** False while a match of theirs is not archived, since it may yet have victims. */
  private async enforce(ban: SanctionRow): Promise<boolean> {
    const userIds = await userAndBots(this.database, ban.userId);
    const type = ban.type === 'ban' ? 'ban' : 'rated_ban';
    const seats = await this.database.matchSeat.findMany({
      where: {
        userId: { in: userIds },
        archiveNumber: null,
        match: type === 'ban' ? undefined : { rated: true },
      },
    });
    for (const userId of userIds) {
      if (type === 'ban') await this.seating.withdraw(userId);
      await this.events.emitAndWait('user.sanctioned', { userId, type });
    }
    if (ban.refund) await this.refund(ban, userIds);
    for (const { matchId, userId } of seats) await this.resign(matchId, userId);
    return seats.length === 0;
  }

  private async resign(matchId: string, userId: string): Promise<void> {
    await this.matches.command(matchId, userId, { type: 'resign' }).catch((error: unknown) => {
      if (!(error instanceof Problem && error.code === 'match_ended')) throw error;
    });
  }

  /** In a transaction of its own: taking the victims' locks after the cheat's could deadlock with the archiver. */
  private refund({ id: refId, userId }: SanctionRow, cheatIds: readonly string[]): Promise<void> {
    return this.database.$transaction(async (tx) => {
      const refunds = await this.corrections.refundVictims(tx, cheatIds);
      if (refunds.length === 0) return;
      const points = refunds.reduce((sum, refund) => sum + refund.points, 0);
      const players = new Set(refunds.map((refund) => refund.userId)).size;
      const note = `${points} points to ${players} player${players === 1 ? '' : 's'}`;
      await writeLog(tx, { moderatorId: null, action: 'refund', userId, refId, note });
    });
  }
}
