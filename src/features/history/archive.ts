import type { RatingChange } from '../../core/wire';
import { insertFacts, type KeyedFact, sql, type Transaction } from '../../infra';
import { type ArchiveEntry, lockMatches, type MatchLog, packLog, writeArchive } from '../../live';
import { type RatingResults, recordResults, type Scorecard, scorecardOf } from '../stats';

/** An ended match, with all the work done that needs no lock. */
export interface PreparedMatch {
  id: string;
  scorecard: Scorecard;
  packedLog: Uint8Array;
}

export type ArchiveResult = { match: PreparedMatch } & (
  | { outcome: 'stored'; ratingChanges: RatingChange[] }
  /** `busy`: another node is storing it just now. `orphan`: it has no Match row. */
  | { outcome: 'stored_before' | 'busy' | 'orphan' }
);

export async function prepareForArchive(log: MatchLog): Promise<PreparedMatch> {
  const scorecard = await scorecardOf(log);
  return { id: log.setup.id, scorecard, packedLog: await packLog(log.events) };
}

function entryOf({ scorecard, packedLog }: PreparedMatch, ratings?: RatingResults): ArchiveEntry {
  const seats = scorecard.seats.map(({ seat, result }) => ({
    seat,
    result,
    ...ratings?.lifelong.find((change) => change.seat === seat),
    ...ratings?.inSeason.find((change) => change.seat === seat),
  }));
  return { state: scorecard.state, packedLog, seats };
}

/** A house bot sits at many tables at once, and has no order to keep. */
function factOf({ id, scorecard }: PreparedMatch): KeyedFact<'match.archived'> {
  const keys = scorecard.state.setup.users.flatMap((user) => (user.houseBot ? [] : user.id));
  return { fact: { matchId: id }, keys };
}

/**
 * Stores each of these matches that is not stored yet, with its stats and ratings, in the order that they ended.
 * It must be the transaction's last step.
 */
export async function archive(tx: Transaction, batch: readonly PreparedMatch[]): Promise<ArchiveResult[]> {
  const statuses = await lockMatches(
    tx,
    batch.map(({ id }) => id),
  );
  const due = batch
    .filter(({ id }) => statuses.get(id) === 'open')
    .sort((a, b) => a.scorecard.state.at - b.scorecard.state.at);
  const changes = await recordResults(
    tx,
    due.map(({ scorecard }) => scorecard),
  );
  await writeArchive(
    tx,
    due.map((match, index) => entryOf(match, changes[index])),
  );
  // After `writeArchive`, whose lock puts the facts in the order of the archive numbers.
  if (due.length > 0) tx.queryWithCommit(insertFacts('match.archived', due.map(factOf)));

  return batch.map((match): ArchiveResult => {
    const status = statuses.get(match.id) ?? 'orphan';
    if (status === 'open')
      return { match, outcome: 'stored', ratingChanges: changes[due.indexOf(match)]?.lifelong ?? [] };
    return { match, outcome: status === 'archived' ? 'stored_before' : status };
  });
}

/** Those of these matches that are not archived, and whose players have no earlier one that should be rated first. */
export async function nextOfTheirPlayers(database: Transaction, ids: readonly string[]): Promise<string[]> {
  const rows = await database.query<{ id: string }>(sql`
    SELECT id FROM "Match" m WHERE id = ANY(${ids}::text[]) AND "endedAt" IS NULL AND NOT EXISTS (
      SELECT FROM "MatchSeat" s JOIN "User" u ON u.id = s."userId", LATERAL (
        SELECT "matchId" FROM "MatchSeat" WHERE "userId" = u.id AND "archiveNumber" IS NULL OFFSET 0
      ) other
      WHERE s."matchId" = m.id AND u."houseBot" IS NULL
        AND (SELECT "createdAt" FROM "Match" WHERE id = other."matchId") < m."createdAt" OFFSET 0)`);
  return rows.map(({ id }) => id);
}
