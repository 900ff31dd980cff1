import { Problem, sql, type Transaction } from '../../infra';

/** What the admin has said of the maintenance, or null if there is none. It asks PostgreSQL, so all nodes agree. */
export async function maintenanceText(tx: Transaction): Promise<string | null> {
  const [row] = await tx.query<{ text: string }>(
    sql`SELECT text FROM "ServerNotice" WHERE kind = 'maintenance'`,
  );
  return row?.text ?? null;
}

/** Null if there is no maintenance. The refusal has no `retryAfterMs`, since nobody knows when it ends. */
export async function maintenanceRefusal(tx: Transaction): Promise<Problem | null> {
  const text = await maintenanceText(tx);
  return text === null
    ? null
    : new Problem(503, 'maintenance', `No match starts during maintenance. ${text}`);
}

export async function assertNoMaintenance(tx: Transaction): Promise<void> {
  const refusal = await maintenanceRefusal(tx);
  if (refusal) throw refusal;
}
