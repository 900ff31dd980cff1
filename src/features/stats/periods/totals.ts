import { setImmediate as nextTurn } from 'node:timers/promises';
import { forEachInSlices } from '../../../core/common';
import { sql, type Transaction } from '../../../infra';
import { matchPruned } from '../../../live';
import type { Career } from '../career';
import { type MatchFilter, type Period, periodOf, wholeDaysOf } from '../match-filter';
import { type DatedSpan, dayOf, spanIn } from '../pruned/runs';
import { coveredUpTo } from './blocks';
import { keyOf, SEAT_ROW, type SeatRow, spanOfSeat, type View, viewsOf } from './seats';
import { addSpan, emptySpan, type Span } from './span';

/** The consumer that reads the replays of older matches. The migration starts it at the first match. */
export const SUMMARIES_CONSUMER = 'stats summaries';

/** A block inside the period, a run of pruned matches, or one match. `awaited` means that the consumer has yet to reach it. */
type Piece = { span: Span | DatedSpan | null; seat: null } | { span: null; seat: SeatRow; awaited: boolean };

/** In archive order. A block that lies partly in the period is opened, down to its matches if need be. */
function piecesOf(database: Transaction, userId: string, view: string, period: Period): Promise<Piece[]> {
  const [from, to] = [new Date(period.from), new Date(period.to)];
  const columns = sql`b.level, b.first, b.last, b.spans, b."firstEndedAt" >= ${from} AND b."lastEndedAt" < ${to} AS whole`;
  const overlaps = sql`b."userId" = ${userId} AND b."lastEndedAt" >= ${from} AND b."firstEndedAt" < ${to}`;
  // Each `OFFSET 0` makes the planner look up one range at a time, and not walk all that the player has.
  return database.query(sql`
    WITH RECURSIVE block AS (
      SELECT ${columns} FROM "StatsBlock" b WHERE ${overlaps} AND NOT b.merged
      UNION ALL
      SELECT part.* FROM block, LATERAL (
        SELECT ${columns} FROM "StatsBlock" b
        WHERE ${overlaps} AND b.level = block.level - 1 AND b.first BETWEEN block.first AND block.last OFFSET 0
      ) part WHERE NOT block.whole
    ), singly AS (
      SELECT first, last FROM block WHERE level = 1 AND NOT whole
      UNION ALL
      SELECT 0, coalesce(min(first) - 1, ${coveredUpTo(sql`${userId}`)})
      FROM "StatsBlock" WHERE "userId" = ${userId} AND level = 1
      UNION ALL
      SELECT ${coveredUpTo(sql`${userId}`)} + 1, ${Number.MAX_SAFE_INTEGER}::bigint
    )
    SELECT first, spans -> ${view}::text AS span, NULL::json AS seat, false AS awaited FROM block WHERE whole
    UNION ALL
    SELECT first, ${spanIn(view)}, NULL, false FROM "PrunedStats"
    WHERE "userId" = ${userId} AND period BETWEEN left(${dayOf(from)}, length(period)) AND ${dayOf(to)}
    UNION ALL
    SELECT s."archiveNumber", NULL, ${SEAT_ROW},
      s."archiveNumber" > (SELECT position FROM "Checkpoint" WHERE consumer = ${SUMMARIES_CONSUMER})
    FROM singly, LATERAL (
      SELECT * FROM "MatchSeat"
      WHERE "userId" = ${userId} AND "archiveNumber" BETWEEN singly.first AND singly.last OFFSET 0
    ) s WHERE s."endedAt" >= ${from} AND s."endedAt" < ${to}
    ORDER BY 1`);
}

/** Whether a span lies in the period. A run of pruned matches cannot be split, so one that is partly in it throws. */
function isWithin(period: Period, span: Span | DatedSpan | null): boolean {
  if (!span || !('from' in span)) return true;
  if (span.to < period.from || span.from >= period.to) return false;
  if (span.from >= period.from && span.to < period.to) return true;
  throw matchPruned(
    `Of this player's matches from ${dayOf(span.from)} to ${dayOf(span.to)} (UTC), only the totals are left. Choose a period that takes in all of those days, or none.`,
  );
}

/** Others see private matches only in whole days, or they could narrow a period down to when one was played. */
function partsOf(filter: MatchFilter, isOwn: boolean): [View, Period][] {
  const period = periodOf(filter);
  if (isOwn || filter.queue) return [[filter, period]];
  const [days, listed] = [wholeDaysOf(period), { ...filter, listedOnly: true }];
  if (!days) return [[listed, period]];
  return [
    [listed, { from: period.from, to: days.from }],
    [filter, days],
    [listed, { from: days.to, to: period.to }],
  ];
}

/** The totals of the player's matches that pass the filter. Null while the replay of one has yet to be read. */
export async function totalsOf(
  database: Transaction,
  userId: string,
  filter: MatchFilter,
  isOwn: boolean,
): Promise<Career | null> {
  const total = emptySpan();
  for (const [view, period] of partsOf(filter, isOwn).filter(([, { from, to }]) => from < to)) {
    const key = keyOf(view);
    const pieces = await piecesOf(database, userId, key, period);
    const chosen = pieces.filter(({ span, seat }) =>
      seat ? viewsOf(seat).includes(key) : isWithin(period, span),
    );
    if (chosen.some((piece) => piece.seat && !piece.seat.tally && piece.awaited)) return null;
    await forEachInSlices(
      chosen,
      ({ span, seat }) => addSpan(total, seat ? spanOfSeat(seat) : (span ?? emptySpan())),
      nextTurn,
    );
  }
  return total.career;
}
