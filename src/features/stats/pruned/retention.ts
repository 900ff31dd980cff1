import { setImmediate as nextTurn } from 'node:timers/promises';
import { forEachInSlices } from '../../../core/common';
import { type RetentionPart, sql, type Transaction } from '../../../infra';
import { lockUsers } from '../../accounts';
import { dropBlocksUpTo } from '../periods/blocks';
import { SEAT_ROW, type SeatRow, spanOfSeat, viewsOf } from '../periods/seats';
import { placedSeats } from '../placed-seats';
import { isPastRefunding } from './losses';
import { addRuns, dayOf, type Run } from './runs';

interface PrunedSeat {
  userId: string;
  number: number;
  endedAt: Date;
  rated: number;
  seat: SeatRow;
}

function runOf({ userId, number, endedAt, rated, seat }: PrunedSeat): Run {
  const views = viewsOf(seat);
  const spans = views.length > 0 ? [{ ...spanOfSeat(seat), views, from: +endedAt, to: +endedAt }] : [];
  return { userId, first: number, last: number, period: dayOf(endedAt), matches: 1, rated, spans };
}

/** Keeps who finished ahead of whom, for a rebuild, and who lost points to whom, for a refund. */
async function keepResults(tx: Transaction, matchIds: readonly string[]): Promise<void> {
  await tx.query(sql`
    WITH placed AS (
      SELECT *, array_agg("userId") OVER match AS "userIds", array_agg(place) OVER match AS places
      FROM (${placedSeats(matchIds)}) seat WINDOW match AS (PARTITION BY "matchId")
    ), meetings AS (
      SELECT * FROM placed, unnest("userIds", places) AS other("opponentId", "opponentPlace")
      WHERE "opponentId" <> "userId"
    ), records AS (
      INSERT INTO "PrunedHeadToHead" AS old ("userId", "opponentId", listed, matches, wins, losses)
      SELECT "userId", "opponentId", listed, count(*),
        count(*) FILTER (WHERE place < "opponentPlace"), count(*) FILTER (WHERE place > "opponentPlace")
      FROM meetings GROUP BY 1, 2, 3
      ON CONFLICT ("userId", "opponentId", listed) DO UPDATE SET matches = old.matches + excluded.matches,
        wins = old.wins + excluded.wins, losses = old.losses + excluded.losses
    )
    INSERT INTO "PrunedLoss"
      ("matchId", "userId", queue, season, points, "seasonPoints", "createdAt", "endedAt", "aheadIds")
    SELECT * FROM (
      SELECT "matchId", "userId", queue, season, "lostPoints", "lostInSeason", "createdAt", "endedAt",
        array_agg("opponentId") AS "aheadIds"
      FROM meetings WHERE place >= "opponentPlace" AND "lostPoints" + "lostInSeason" > 0
      GROUP BY 1, 2, 3, 4, 5, 6, 7, 8
    ) loss WHERE NOT (${isPastRefunding()})`);
}

/** Careers, ratings and head-to-head records are not touched. This keeps what it takes to count them again. */
export const statsRetention: RetentionPart = {
  async beforePrune(tx, matchIds) {
    const ofPlayers = sql`FROM "MatchSeat" s WHERE s."matchId" = ANY(${matchIds}::text[])
      AND (SELECT "houseBot" IS NULL FROM "User" WHERE id = s."userId")`;
    const players = await tx.query<{ userId: string; upTo: number }>(sql`
      SELECT s."userId", max(s."archiveNumber")::float8 AS "upTo" ${ofPlayers} GROUP BY 1`);
    await lockUsers(
      tx,
      players.map(({ userId }) => userId),
    );
    const seats = await tx.query<PrunedSeat>(sql`
      SELECT s."userId", s."archiveNumber"::float8 AS number, s."endedAt",
        (s."ratingAfter" IS NOT NULL)::int AS rated, ${SEAT_ROW} AS seat ${ofPlayers}`);
    const runs: Run[] = [];
    await forEachInSlices(seats, (seat) => void runs.push(runOf(seat)), nextTurn);
    await addRuns(tx, runs, matchIds);
    await keepResults(tx, matchIds);
    await tx.query(sql`DELETE FROM "SeatTally" WHERE "matchId" = ANY(${matchIds}::text[])`);
    await dropBlocksUpTo(tx, players);
  },
};
