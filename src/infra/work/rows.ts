// The statements of the work queue. None looks a run's row up by `name`: the table grows faster than its statistics do,
// and PostgreSQL would then read the whole of a kind that it takes for rare. A lease's id belongs to one kind.
import { randomUUID } from 'node:crypto';
import type { Transaction } from '../postgres/queries';
import { sql } from '../postgres/sql';

export interface WorkOptions {
  /** Owners take turns, so that one with much work holds up nobody else. By default each subject is its own. */
  owner?: string;
  /** By default at once. */
  dueAt?: Date;
}

export interface WorkItem extends WorkOptions {
  subject: string;
}

/** One run of one piece of work. */
export interface WorkRun {
  name: string;
  subject: string;
  owner: string;
  leaseId: string;
  /** How many runs in a row have failed before this one. */
  failures: number;
}

/** How many pieces of work one owner may be given, less those that they have. */
export interface Allowance {
  each: number;
  taken: ReadonlyMap<string, number>;
}

/**
 * Work that is already waiting runs once, at the earlier of the two times, in the turn of its latest owner.
 * With `inBulk` it keeps its owner, so that it does not move to the back of a long backlog.
 * Work that is running runs again afterwards.
 * In a server use `WorkQueue.add`, which also starts the work without waiting for the next poll.
 */
export async function addWork(
  tx: Transaction,
  name: string,
  items: readonly WorkItem[],
  { inBulk = false } = {},
): Promise<void> {
  if (items.length === 0) return;
  const now = new Date();
  const rows = items.map(({ subject, owner = subject, dueAt = now }) => ({ subject, owner, dueAt }));
  await tx.query(sql`
    INSERT INTO "Work" AS old (name, subject, owner, "dueAt")
    SELECT DISTINCT ON (subject) ${name}, subject, owner, "dueAt"
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS (subject text, owner text, "dueAt" timestamptz)
    ORDER BY subject, "dueAt"
    ON CONFLICT (name, subject) DO UPDATE SET
      owner = CASE WHEN ${inBulk}::boolean THEN old.owner ELSE excluded.owner END,
      "dueAt" = CASE WHEN old."leaseId" IS NULL THEN least(old."dueAt", excluded."dueAt") ELSE old."dueAt" END,
      "againAt" = CASE WHEN old."leaseId" IS NOT NULL THEN least(old."againAt", excluded."dueAt") END`);
}

/** Says whether the work was there. A handler that calls it in its own transaction has its effect exactly once. */
export async function removeWork(tx: Transaction, name: string, subject: string): Promise<boolean> {
  const removed = await tx.query(
    sql`DELETE FROM "Work" WHERE name = ${name} AND subject = ${subject} RETURNING name`,
  );
  return removed.length > 0;
}

/** When each of these kinds of work is next due. A kind with nothing waiting is left out. */
export async function nextDue(database: Transaction, names: readonly string[]): Promise<Map<string, Date>> {
  const rows = await database.query<{ name: string; dueAt: Date }>(sql`
    SELECT kind.name, first."dueAt" FROM unnest(${names}::text[]) kind(name),
      LATERAL (SELECT "dueAt" FROM "Work" WHERE name = kind.name ORDER BY "dueAt" LIMIT 1) first`);
  return new Map(rows.map(({ name, dueAt }) => [name, dueAt]));
}

/**
 * Leases up to `limit` pieces of due work, from the owners that come after `afterOwner`. Each of them gets one
 * before any gets two. The query jumps from owner to owner in the index, so a long backlog costs no more than a short one.
 */
export function leaseDue(
  database: Transaction,
  name: string,
  afterOwner: string,
  limit: number,
  leaseMs: number,
  { each, taken }: Allowance = { each: limit, taken: new Map() },
): Promise<WorkRun[]> {
  const now = new Date();
  const room = sql`${each}::int - coalesce((${JSON.stringify(Object.fromEntries(taken))}::jsonb ->> owners.owner)::int, 0)`;
  const passedOver = [...taken.values()].filter((count) => count >= each).length;
  return database.query<WorkRun>(sql`
    WITH RECURSIVE owners AS (
      SELECT ${afterOwner}::text AS owner, 0 AS turn
      UNION ALL
      SELECT next.owner, turn + 1 FROM owners, LATERAL (
        SELECT owner FROM "Work" WHERE name = ${name} AND owner > owners.owner AND "dueAt" <= ${now}
        ORDER BY owner LIMIT 1
      ) next WHERE turn < ${limit + passedOver}::int
    ), chosen AS (
      SELECT subject, address, turn FROM owners, LATERAL (
        SELECT subject, ctid AS address, "dueAt" FROM "Work" WHERE name = ${name} AND owner = owners.owner AND "dueAt" <= ${now}
        ORDER BY "dueAt" LIMIT least(${limit}::int, ${room})
      ) due WHERE turn > 0
      ORDER BY row_number() OVER (PARTITION BY turn ORDER BY "dueAt"), turn LIMIT ${limit}::int
    ), leased AS (
      UPDATE "Work" SET "leaseId" = ${randomUUID()}, "dueAt" = ${new Date(now.getTime() + leaseMs)}, "againAt" = NULL
      WHERE ctid = ANY(ARRAY(
        SELECT free.ctid FROM chosen, LATERAL (
          SELECT ctid FROM "Work" WHERE ctid = address AND "dueAt" <= ${now} FOR UPDATE SKIP LOCKED
        ) free))
      RETURNING name, subject, owner, "leaseId", failures
    )
    SELECT leased.* FROM leased JOIN chosen USING (subject) ORDER BY turn`);
}

/** A row that is locked is passed over, as no other node can take it meanwhile either. */
export async function renewLeases(
  database: Transaction,
  runs: readonly WorkRun[],
  leaseMs: number,
): Promise<void> {
  await database.query(sql`
    UPDATE "Work" SET "dueAt" = ${new Date(Date.now() + leaseMs)} WHERE ctid = ANY(ARRAY(
      SELECT free.ctid FROM json_to_recordset(${JSON.stringify(runs)}::json) run(subject text, "leaseId" text), LATERAL (
        SELECT ctid FROM "Work" WHERE subject = run.subject AND "leaseId" = run."leaseId" FOR UPDATE SKIP LOCKED
      ) free))`);
}

/** Ends a run. It changes nothing if another node has taken the work over. */
export async function finishRun(
  database: Transaction,
  run: WorkRun,
  nextAt: Date | null,
  failures: number,
): Promise<void> {
  const { subject, leaseId } = run;
  if (!nextAt) {
    const deleted = await database.query(sql`
      DELETE FROM "Work" WHERE subject = ${subject} AND "leaseId" = ${leaseId} AND "againAt" IS NULL
      RETURNING name`);
    if (deleted.length > 0) return;
  }
  await database.query(sql`
    UPDATE "Work"
    SET "dueAt" = least("againAt", ${nextAt}::timestamptz), "leaseId" = NULL, "againAt" = NULL, failures = ${failures}
    WHERE subject = ${subject} AND "leaseId" = ${leaseId}`);
}
