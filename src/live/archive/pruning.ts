import { hasCheckDigits, Problem, sql, type Transaction } from '../../infra';

// A pruned match leaves no row. Its id's check digits tell it from a mistyped one, and since anybody can work those
// out, a 410 says nothing about which matches there were. Only the ids of older releases, which have none, are listed.

/** The errors of a route that reads a match. */
export const NO_MATCH = { 404: ['match_not_found'], 410: ['match_pruned'] };

export function matchPruned(detail = 'This match is older than this server keeps matches for.'): Problem {
  return new Problem(410, 'match_pruned', detail);
}

/** The answer for a match that has no row. */
export async function missingMatch(tx: Transaction, matchId: string): Promise<Problem> {
  const rows = await tx.query(
    hasCheckDigits(matchId)
      ? sql`SELECT true FROM "Pruning"`
      : sql`SELECT true FROM "PrunedMatchId" WHERE id = ${matchId}`,
  );
  return rows.length > 0 ? matchPruned() : Problem.notFound('match');
}

/** Deletes archived matches, with their seats and replays. */
export async function deleteMatches(tx: Transaction, ids: readonly string[]): Promise<void> {
  const unchecked = ids.filter((id) => !hasCheckDigits(id));
  await tx.query(sql`
    WITH replays AS (
      DELETE FROM "Replay" WHERE "matchId" = ANY(${ids}::text[])
    ), seats AS (
      DELETE FROM "MatchSeat" WHERE "matchId" = ANY(${ids}::text[])
    ), matches AS (
      DELETE FROM "Match" WHERE id = ANY(${ids}::text[]) RETURNING id
    ), listed AS (
      INSERT INTO "PrunedMatchId" SELECT unnest(${unchecked}::text[]) ON CONFLICT DO NOTHING
    )
    INSERT INTO "Pruning" SELECT 1 FROM matches LIMIT 1 ON CONFLICT DO NOTHING`);
}
