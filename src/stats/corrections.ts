import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import {
  BackgroundJobs,
  Database,
  Logger,
  Redis,
  releaseJobLock,
  type Transaction,
  tryJobLock,
} from '../platform';
import { type Correction, Ledger } from './ledger';
import { dropBlocks } from './periods/blocks';
import { recountPlayer } from './rebuild';

const REFUND_WINDOW_MS = 30 * 86_400_000;

const RECOUNT_EVERY_MS = 2_000;
const RECOUNT_LOCK_MS = 60_000;
const RECOUNTS_A_RUN = 20;

interface SeatKey {
  matchId: string;
  seat: number;
  userId: string;
}

/** Marks these seats' rating changes as undone, and gives the points that undo those that were not yet. */
function undoChanges(tx: Transaction, seats: readonly SeatKey[]): Promise<Correction[]> {
  return tx.$queryRaw`
    WITH undone AS (
      UPDATE "MatchSeat" s SET "ratingUndone" = true
      FROM json_to_recordset(${JSON.stringify(seats)}::json) AS given("matchId" text, seat int)
      WHERE s."matchId" = given."matchId" AND s.seat = given.seat
        AND s."ratingAfter" IS NOT NULL AND NOT s."ratingUndone"
      RETURNING s."userId", s.queue, s."ratingBefore" - s."ratingAfter" AS points
    )
    SELECT "userId", queue, sum(points)::int AS points FROM undone GROUP BY 1, 2 ORDER BY 1, 2`;
}

function openLedger(tx: Transaction, seats: readonly SeatKey[]): Promise<Ledger> {
  return Ledger.open(tx, [...new Set(seats.map(({ userId }) => userId))]);
}

/** Takes back what matches did. Later matches are not rated again, and no change is undone twice. */
@Injectable()
export class RatingCorrections implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly redis: Redis,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.every(RECOUNT_EVERY_MS, 'recount stats', () => this.recount());
  }

  /** Gives back the points lost in the last 30 days by those who did not finish ahead of one of these users. */
  async refundVictims(tx: Transaction, cheatIds: readonly string[]): Promise<Correction[]> {
    const losses = await tx.$queryRaw<SeatKey[]>`
      SELECT DISTINCT victim."matchId", victim.seat::int, victim."userId"
      FROM "MatchSeat" cheat
      JOIN "MatchSeat" victim ON victim."matchId" = cheat."matchId"
      JOIN "Match" m ON m.id = cheat."matchId"
      CROSS JOIN jsonb_to_recordset(m.summary #> '{result,standings}') AS of_cheat(seat int, place int)
      CROSS JOIN jsonb_to_recordset(m.summary #> '{result,standings}') AS of_victim(seat int, place int)
      WHERE cheat."userId" = ANY(${cheatIds}::text[]) AND cheat."ratingAfter" IS NOT NULL
        AND cheat."endedAt" > ${new Date(Date.now() - REFUND_WINDOW_MS)}
        AND victim."userId" <> ALL(${cheatIds}::text[])
        AND victim."ratingAfter" < victim."ratingBefore" AND NOT victim."ratingUndone"
        AND of_cheat.seat = cheat.seat AND of_victim.seat = victim.seat AND of_victim.place >= of_cheat.place`;
    if (losses.length === 0) return [];
    const ledger = await openLedger(tx, losses);
    const refunds = await undoChanges(tx, losses);
    for (const refund of refunds) ledger.correct(refund);
    await ledger.write(tx);
    return refunds;
  }

  /**
   * Undoes an archived match's rating changes. Its players' stats are counted again afterwards, since a streak
   * cannot be subtracted from. Null if the match is not archived, or is void already.
   */
  async voidMatch(tx: Transaction, matchId: string): Promise<Correction[] | null> {
    const where = { matchId, archiveNumber: { not: null }, voided: false };
    const players = await tx.matchSeat.findMany({
      where: { ...where, user: { houseBot: null } },
      select: { matchId: true, seat: true, userId: true, queue: true, ratingAfter: true },
    });
    const ledger = await openLedger(tx, players);
    if ((await tx.matchSeat.updateMany({ where, data: { voided: true } })).count === 0) return null;
    const corrections = await undoChanges(tx, players);
    for (const { userId, queue, ratingAfter } of players) {
      if (queue === null || ratingAfter === null) continue;
      const points = corrections.find((one) => one.userId === userId)?.points ?? 0;
      ledger.correct({ userId, queue, points }, 1);
    }
    await ledger.write(tx);
    const data = players.map(({ userId }) => ({ userId }));
    await tx.pendingRecount.createMany({ data, skipDuplicates: true });
    await dropBlocks(
      tx,
      data.map(({ userId }) => userId),
    );
    return corrections;
  }

  private async recount(): Promise<void> {
    const due = await this.database.pendingRecount.findMany({ take: RECOUNTS_A_RUN });
    if (due.length === 0 || !(await tryJobLock(this.redis, 'recount', RECOUNT_LOCK_MS))) return;
    try {
      for (const { userId } of due) {
        const unreadable = await recountPlayer(this.database, userId);
        if (unreadable.length > 0)
          this.logger.warn("A player's stats still count a voided match, as replays are unreadable", {
            userId,
            unreadable: unreadable.join(),
          });
      }
    } finally {
      await releaseJobLock(this.redis, 'recount');
    }
  }
}
