import { sql, type Transaction } from '../../infra';

/** Any number that no other advisory lock uses. */
const SUMMARY_LOCK = 52_15_04;

/**
 * Whoever writes blocks or speed bands holds this lock until the commit. Take any lock on users before it, never
 * after. The archiver writes neither, so it never waits for this.
 */
export async function lockSummaries(tx: Transaction): Promise<void> {
  await tx.query(sql`SELECT pg_advisory_xact_lock(${SUMMARY_LOCK}::bigint)`);
}

/** For the summariser alone. Its batches on several nodes never have a player in common, so they share the lock. */
export async function shareSummaries(tx: Transaction): Promise<void> {
  await tx.query(sql`SELECT pg_advisory_xact_lock_shared(${SUMMARY_LOCK}::bigint)`);
}
