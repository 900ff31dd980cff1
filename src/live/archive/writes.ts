import type { MatchSetup, MatchState } from '../../core/engine';
import { insertInto, sql, type Transaction } from '../../infra';
import { MATCH_FORMAT } from '../log/format';
import { placesColumn, setupColumn, summaryColumn } from './rows';

/** `open`: locked by the caller and not yet archived. `busy`: another transaction has locked it. */
export type RowStatus = 'open' | 'archived' | 'busy';

/** An ended match, ready to be written. */
export interface ArchiveEntry {
  state: MatchState;
  packedLog: Uint8Array;
  seats: {
    seat: number;
    result: string | null;
    before?: number;
    after?: number;
    season?: string;
    seasonPoints?: number;
  }[];
}

/** Writes the rows of a match whose players have just been seated. */
export async function insertMatch(tx: Transaction, setup: MatchSetup, listed: boolean): Promise<void> {
  const { id, queue, rated, tournamentId, users } = setup;
  const match = sql`
    INSERT INTO "Match" (id, listed, queue, rated, "fixedDeal", "tournamentId", "formatVersion", setup, "createdAt")
    VALUES (${id}, ${listed}, ${queue}, ${rated}, ${setup.fixedDeal !== null}, ${tournamentId},
      ${MATCH_FORMAT.latest}, ${setupColumn(setup)}, ${new Date(setup.createdAt)})`;
  const seats = users.map((user, seat) => ({ matchId: id, seat, userId: user.id }));
  await tx.query(sql`WITH match AS (${match}) ${insertInto('MatchSeat', ...seats)}`);
}

/** Locks the rows of these matches without waiting. A match that has no row is missing from the answer. */
export async function lockMatches(tx: Transaction, ids: readonly string[]): Promise<Map<string, RowStatus>> {
  const rows = await tx.query<{ id: string; outcome: RowStatus }>(sql`
    WITH locked AS (
      SELECT id, "endedAt" FROM "Match" WHERE id = ANY(${ids}::text[]) FOR NO KEY UPDATE SKIP LOCKED
    )
    SELECT id,
      CASE WHEN locked.id IS NULL THEN 'busy' WHEN locked."endedAt" IS NULL THEN 'open' ELSE 'archived' END
        AS outcome
    FROM "Match" LEFT JOIN locked USING (id) WHERE "Match".id = ANY(${ids}::text[])`);
  return new Map(rows.map(({ id, outcome }) => [id, outcome]));
}

/**
 * Archives locked matches, numbered in the order given. Its last statement locks the counter until the commit, which
 * is what makes archive numbers become visible in order. All nodes wait for that, so it holds only what needs a
 * number, and travels with the commit. Follow it with nothing but `queryWithCommit`.
 */
export async function writeArchive(tx: Transaction, entries: readonly ArchiveEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const ids = entries.map(({ state }) => state.setup.id);
  const logs = entries.map(({ packedLog }) => Buffer.from(packedLog));
  // A locked Activity row is skipped, since whoever has locked it is replacing it already.
  await tx.query(sql`
    WITH freed AS (
      DELETE FROM "Activity" WHERE "userId" = ANY(ARRAY(
        SELECT "userId" FROM "Activity" WHERE "refId" = ANY(${ids}::text[]) FOR UPDATE SKIP LOCKED))
    )
    INSERT INTO "Replay" ("matchId", "formatVersion", log)
    SELECT id, ${MATCH_FORMAT.latest}::int, log FROM unnest(${ids}::text[], ${logs}::bytea[]) AS given(id, log)`);

  const rows = entries.map(({ state, seats }, index) => ({
    id: state.setup.id,
    position: index + 1,
    endedAt: new Date(state.at),
    summary: `\\x${summaryColumn(state).toString('hex')}`,
    places: placesColumn(state),
    seats,
  }));
  // The counter reads all of `given` first, so that the JSON has been parsed before the lock is taken.
  // A match from a node whose clock is days ahead counts as today's, or the count would stand still until then.
  tx.queryWithCommit(sql`
    WITH given AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS (id text, position int, "endedAt" timestamptz, summary bytea, places smallint[], seats json)
    ), counter AS (
      INSERT INTO "ArchiveCounter" AS old (id, last, "lastDay", "onLastDay")
      SELECT 1, ${rows.length}::int, date_trunc('day', least("endedAt", now()), 'UTC') AS day, count(*) FROM given
      GROUP BY day ORDER BY day DESC LIMIT 1
      ON CONFLICT (id) DO UPDATE SET last = old.last + excluded.last,
        "lastDay" = greatest(old."lastDay", excluded."lastDay"),
        "onLastDay" = CASE WHEN old."lastDay" >= excluded."lastDay" THEN old."onLastDay" ELSE 0 END
          + CASE WHEN excluded."lastDay" >= old."lastDay" THEN excluded."onLastDay" ELSE 0 END
      RETURNING last - ${rows.length}::int AS before
    ), ended AS (
      UPDATE "Match" m
      SET "endedAt" = given."endedAt", summary = given.summary, places = given.places,
        "archiveNumber" = counter.before + given.position
      FROM given, counter WHERE m.id = given.id AND m.id = ANY(${ids}::text[])
      RETURNING m.id, m."archiveNumber", m."endedAt", m.listed, m.queue, given.seats
    )
    UPDATE "MatchSeat" s
    SET "archiveNumber" = ended."archiveNumber", "endedAt" = ended."endedAt", listed = ended.listed,
      queue = ended.queue, result = score.result, "ratingBefore" = score.before, "ratingAfter" = score.after,
      season = score.season, "seasonPoints" = score."seasonPoints"
    FROM ended, json_to_recordset(ended.seats)
      AS score(seat int, result "SeatResult", before int, after int, season text, "seasonPoints" int)
    WHERE s."matchId" = ended.id AND s.seat = score.seat AND s."matchId" = ANY(${ids}::text[])`);
}
