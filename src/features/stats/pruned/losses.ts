import { sql, type Sql, type Transaction } from '../../../infra';
import { LIFELONG } from '../../ratings';
import type { Correction } from '../ledger';

/** How far back from its ban a refund reaches, however late it is given. */
export const REFUND_WINDOW_MS = 30 * 86_400_000;

/** A condition on a PrunedLoss row: it is too old for a ban that is still to come, and for all that have been given. */
export function isPastRefunding(): Sql {
  return sql`"endedAt" < ${new Date(Date.now() - REFUND_WINDOW_MS)} AND NOT EXISTS (
    SELECT FROM "User" ahead LEFT JOIN "KeptAccount" kept ON kept."userId" = ahead.id
    JOIN "Sanction" ban ON ban."userId" = ANY(ARRAY[ahead.id, ahead."ownerId", kept."ownerId"])
    WHERE ahead.id = ANY("aheadIds") AND ban.type IN ('ban', 'rated_ban')
      AND ban."createdAt" < "endedAt" + ${REFUND_WINDOW_MS}::float8 * interval '1 ms' OFFSET 0)`;
}

/** The pruned losses to any of these users in a period, as a condition. */
export function lostTo(cheatIds: readonly string[], { from, to }: { from: Date; to: Date }): Sql {
  return sql`"aheadIds" && ${cheatIds}::text[] AND "userId" <> ALL(${cheatIds}::text[])
    AND "endedAt" > ${from} AND "createdAt" <= ${to}`;
}

/** Deletes these locked users' losses that meet the condition, and gives the points that undo them. */
export function undoPrunedLosses(
  tx: Transaction,
  userIds: readonly string[],
  condition: Sql,
): Promise<Correction[]> {
  return tx.query(sql`
    WITH undone AS (
      DELETE FROM "PrunedLoss" WHERE "userId" = ANY(${userIds}::text[]) AND ${condition} RETURNING *
    )
    SELECT "userId", queue, board.season, sum(board.points)::int AS points
    FROM undone, LATERAL (VALUES (${LIFELONG}::text, points), (season, "seasonPoints")) AS board(season, points)
    WHERE board.points > 0 GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`);
}
