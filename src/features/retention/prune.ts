import { type Database, sql, type Sql, type Transaction } from '../../infra';
import { deleteMatches } from '../../live';
import { deleteTournament } from '../tournaments';
import { retentionParts } from './parts';

/** Any number that no other advisory lock uses. */
const PRUNING_LOCK = 52_15_26;

/** What is pruned by its `endedAt`. */
interface Kind {
  /** The table, under the name that the parts' conditions use. */
  table: Sql;
  keeps: 'keepsMatch' | 'keepsTournament';
  /** Small enough that a player whose row a step locks hardly waits. */
  aStep: number;
  remove(tx: Transaction, ids: readonly string[]): Promise<void>;
}

function isKept({ keeps }: Kind): Sql {
  const conditions = retentionParts().flatMap((part) => part[keeps] ?? []);
  return sql`(${sql.join(conditions, ' OR ')})`;
}

const KINDS = {
  matches: {
    table: sql`"Match" m`,
    keeps: 'keepsMatch',
    aStep: 100,
    async remove(tx, ids): Promise<void> {
      for (const part of retentionParts()) await part.beforePrune?.(tx, ids);
      await deleteMatches(tx, ids);
    },
  },
  tournaments: {
    table: sql`"Tournament" t`,
    keeps: 'keepsTournament',
    aStep: 4,
    async remove(tx, ids): Promise<void> {
      for (const id of ids) await deleteTournament(tx, id);
    },
  },
} satisfies Record<string, Kind>;

/** Of those that are old enough: how many go, and how many are still needed. */
export type PruneReport = Record<keyof typeof KINDS, { pruned: number; kept: number }>;

export function emptyReport(): PruneReport {
  return { matches: { pruned: 0, kept: 0 }, tournaments: { pruned: 0, kept: 0 } };
}

interface Candidate {
  id: string;
  endedAt: Date;
  kept: boolean;
}

/** Steps take turns, on whichever node, so two never prune the same row. */
function inTurn<Result>(database: Database, step: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return database.transaction(async (tx) => {
    await tx.query(sql`SELECT pg_advisory_xact_lock(${PRUNING_LOCK}::bigint)`);
    return step(tx);
  });
}

async function pruneNext(
  tx: Transaction,
  kind: Kind,
  before: Date,
  after: Pick<Candidate, 'id' | 'endedAt'>,
): Promise<Candidate[]> {
  const candidates = await tx.query<Candidate>(sql`
    SELECT id, "endedAt", ${isKept(kind)} AS kept FROM ${kind.table}
    WHERE "endedAt" < ${before} AND ("endedAt", id) > (${after.endedAt}, ${after.id})
    ORDER BY "endedAt", id LIMIT ${sql.raw(String(kind.aStep))}`);
  const ids = candidates.filter(({ kept }) => !kept).map(({ id }) => id);
  if (ids.length > 0) await kind.remove(tx, ids);
  return candidates;
}

/** What `prune` would do now. */
export async function planPrune(database: Database, before: Date): Promise<PruneReport> {
  const count = (kind: Kind): Promise<PruneReport['matches']> =>
    database.queryOne(sql`
      SELECT count(*) FILTER (WHERE NOT kept)::int AS pruned, count(*) FILTER (WHERE kept)::int AS kept
      FROM (SELECT ${isKept(kind)} AS kept FROM ${kind.table} WHERE "endedAt" < ${before} OFFSET 0) old`);
  return { matches: await count(KINDS.matches), tournaments: await count(KINDS.tournaments) };
}

/**
 * Prunes what ended before this time, oldest first, and yields the totals so far after each step. A step is one
 * transaction, so the caller may stop, or be killed, at any moment.
 */
export async function* prune(database: Database, before: Date): AsyncGenerator<PruneReport> {
  const report = emptyReport();
  for (const name of ['matches', 'tournaments'] as const) {
    const kind = KINDS[name];
    let next: Pick<Candidate, 'id' | 'endedAt'> | undefined = { id: '', endedAt: new Date(0) };
    while (next) {
      const after = next;
      const candidates: Candidate[] = await inTurn(database, (tx) => pruneNext(tx, kind, before, after));
      for (const { kept } of candidates) report[name][kept ? 'kept' : 'pruned'] += 1;
      next = candidates[kind.aStep - 1];
      yield report;
    }
  }
  for (const part of retentionParts()) {
    while (await part.pruneOwn?.(database, before)) yield report;
  }
}
