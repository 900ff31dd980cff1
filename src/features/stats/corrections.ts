import { Injectable } from '@nestjs/common';
import { Database, OnWork, Purge, sql, type Sql, type Transaction, WorkQueue } from '../../infra';
import { lockUsers } from '../accounts';
import { LIFELONG } from '../ratings';
import { sumCareer } from './career-totals';
import { type Correction, Ledger } from './ledger';
import { addBlocks, refreshBlocks } from './periods/blocks';
import { SUMMARIES_CONSUMER } from './periods/totals';
import { isPastRefunding, lostTo, undoPrunedLosses } from './pruned/losses';

/** Its subject is a player whose stored career still counts a voided match. */
const SUM_CAREER = 'sum career';
const SUM_AGAIN_MS = 5_000;

interface SeatKey {
  matchId: string;
  seat: number;
  userId: string;
  season: string | null;
}

type Player = Pick<SeatKey, 'userId' | 'season'>;
type Refund = Omit<Correction, 'season'>;

/** A seat that counts in its player's stats. */
interface CountedSeat extends SeatKey {
  archiveNumber: bigint;
  listed: boolean;
  place: number;
  /** Null if the match was not rated. */
  ratedIn: string | null;
}

function countedSeats(tx: Transaction, matchId: string): Promise<CountedSeat[]> {
  return tx.query(sql`
    SELECT s."matchId", s.seat::int, s."userId", s.season, m."archiveNumber", m.listed, m.places[s.seat + 1]::int AS place,
      CASE WHEN s."ratingAfter" IS NOT NULL THEN s.queue END AS "ratedIn"
    FROM "Match" m
    JOIN "MatchSeat" s ON s."matchId" = m.id AND s.result IS NOT NULL
    JOIN "User" u ON u.id = s."userId"
    WHERE m.id = ${matchId} AND NOT m."fixedDeal" AND u."houseBot" IS NULL`);
}

/**
 * Marks these seats' rating changes as undone, and gives the points that undo those that were not yet. The two ratings
 * are judged apart, since a middle place can be a loss in a season and a gain in the lifelong rating.
 */
function undoChanges(
  tx: Transaction,
  seats: readonly SeatKey[],
  which: 'all' | 'losses',
): Promise<Correction[]> {
  const keys = seats.map(({ matchId, seat }) => ({ matchId, seat }));
  const gainsToo = which === 'all';
  return tx.query(sql`
    WITH due AS (
      SELECT "matchId", seat, "userId", queue, season, "ratingBefore" - "ratingAfter" AS points,
        NOT "ratingUndone" AND (${gainsToo} OR "ratingAfter" < "ratingBefore") AS "inLifelong",
        CASE WHEN ${gainsToo} OR "seasonPoints" < 0 THEN "seasonPoints" ELSE 0 END AS "inSeason"
      FROM json_to_recordset(${JSON.stringify(keys)}::json) AS given("matchId" text, seat int)
      JOIN "MatchSeat" USING ("matchId", seat) WHERE "ratingAfter" IS NOT NULL
    ), undone AS (
      UPDATE "MatchSeat" s
      SET "ratingUndone" = s."ratingUndone" OR due."inLifelong", "seasonPoints" = s."seasonPoints" - due."inSeason"
      FROM due WHERE s."matchId" = due."matchId" AND s.seat = due.seat
    )
    SELECT "userId", queue, season, sum(points)::int AS points FROM (
      SELECT "userId", queue, ${LIFELONG}::text AS season, points FROM due WHERE "inLifelong"
      UNION ALL SELECT "userId", queue, season, -"inSeason" FROM due WHERE "inSeason" <> 0
    ) changes GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`);
}

function openLedger(tx: Transaction, seats: readonly Player[]): Promise<Ledger> {
  const seasons = seats.flatMap(({ season }) => season ?? []);
  return Ledger.open(tx, [...new Set(seats.map(({ userId }) => userId))], seasons);
}

/** What a moderator is told of. */
function lifelong(corrections: readonly Correction[]): Refund[] {
  return corrections.flatMap(({ season, ...refund }) => (season === LIFELONG ? refund : []));
}

/** Takes back what matches did. Later matches are not rated again, and no change is undone twice. */
@Injectable()
export class RatingCorrections {
  constructor(
    private readonly database: Database,
    private readonly work: WorkQueue,
  ) {}

  /** Gives back the points lost in a period by those who did not finish ahead of one of these users. */
  async refundVictims(
    tx: Transaction,
    cheatIds: readonly string[],
    { from, to }: { from: Date; to: Date },
  ): Promise<Refund[]> {
    const losses = await tx.query<SeatKey>(sql`
      SELECT DISTINCT victim."matchId", victim.seat::int, victim."userId", victim.season
      FROM "MatchSeat" cheat
      JOIN "MatchSeat" victim ON victim."matchId" = cheat."matchId"
      JOIN "Match" m ON m.id = cheat."matchId"
      WHERE cheat."userId" = ANY(${cheatIds}::text[]) AND cheat."ratingAfter" IS NOT NULL
        AND cheat."endedAt" > ${from} AND m."createdAt" <= ${to}
        AND victim."userId" <> ALL(${cheatIds}::text[])
        AND (victim."ratingAfter" < victim."ratingBefore" AND NOT victim."ratingUndone" OR victim."seasonPoints" < 0)
        AND m.places[victim.seat + 1] >= m.places[cheat.seat + 1]`);
    // Read second, so that a match which is pruned just now is in at least one of the two lists.
    const isDue = lostTo(cheatIds, { from, to });
    const pruned = await tx.query<Player>(
      sql`SELECT DISTINCT "userId", season FROM "PrunedLoss" WHERE ${isDue}`,
    );
    const victims = [...losses, ...pruned];
    if (victims.length === 0) return [];
    const ledger = await openLedger(tx, victims);
    const victimIds = victims.map(({ userId }) => userId);
    const refunds = [
      ...(await undoChanges(tx, losses, 'losses')),
      ...(await undoPrunedLosses(tx, victimIds, isDue)),
    ];
    for (const refund of refunds) ledger.correct(refund);
    await ledger.write(tx);
    return lifelong(refunds);
  }

  /**
   * Takes an archived match out of its players' ratings and stats, and reads no replay to do so.
   * Null if the match is not archived, or is void already.
   */
  async voidMatch(tx: Transaction, matchId: string): Promise<Refund[] | null> {
    if ((await tx.match.count({ where: { id: matchId, archiveNumber: { not: null } } })) === 0) return null;
    const seats = await countedSeats(tx, matchId);
    const ledger = await openLedger(tx, seats);
    const where = { matchId, voided: false };
    if ((await tx.matchSeat.updateMany({ where, data: { voided: true } })).count === 0) return null;
    const corrections = await undoChanges(tx, seats, 'all');
    for (const { userId, ratedIn: queue, season: playedIn } of seats) {
      if (queue === null) continue;
      for (const season of playedIn === null ? [LIFELONG] : [LIFELONG, playedIn]) {
        const points = corrections.find((one) => one.userId === userId && one.season === season)?.points ?? 0;
        ledger.correct({ userId, queue, season, points }, 1);
      }
    }
    const placings = seats.map(({ userId, place }) => ({ user: { id: userId }, place }));
    ledger.removeMeeting(
      placings,
      seats.some(({ listed }) => listed),
    );
    await ledger.write(tx);

    const neverMet = { userId: { in: seats.map(({ userId }) => userId) }, matches: 0 };
    await tx.headToHead.deleteMany({ where: neverMet });
    await tx.publicHeadToHead.deleteMany({ where: neverMet });
    for (const { userId, archiveNumber } of seats) {
      await refreshBlocks(tx, userId, archiveNumber);
      if (!(await sumCareer(tx, userId))) await this.work.add(tx, SUM_CAREER, userId);
    }
    return lifelong(corrections);
  }

  @Purge('PrunedLoss')
  pastRefunding(): Sql {
    return isPastRefunding();
  }

  /** Makes the blocks that a player lacks, as far as the summariser has come, and then sums them. */
  @OnWork(SUM_CAREER, { concurrency: 1 })
  async sumCareerLater(userId: string): Promise<Date | null> {
    const where = { consumer: SUMMARIES_CONSUMER };
    const { position } = await this.database.checkpoint.findUniqueOrThrow({ where });
    await addBlocks(this.database, userId, position);
    const done = await this.database.transaction(async (tx) => {
      await lockUsers(tx, [userId]);
      return sumCareer(tx, userId);
    });
    return done ? null : new Date(Date.now() + SUM_AGAIN_MS);
  }
}
