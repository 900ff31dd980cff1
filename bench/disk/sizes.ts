import type { Client } from 'pg';

/** Bytes by the name of a table, with its TOAST, or of an index. */
export type Sizes = Record<string, number>;

/** Their rows go by themselves, so they take room for each match of the last days, and not for each match kept. */
const EXPIRING = ['Fact', 'Ticket', 'Work', 'WebhookDelivery'];

export async function sizesOf(sql: Client): Promise<Sizes> {
  const { rows } = await sql.query<{ name: string; bytes: number }>(
    `SELECT c.relname AS name, pg_table_size(c.oid)::float8 AS bytes
     FROM pg_class c LEFT JOIN pg_index i ON i.indexrelid = c.oid JOIN pg_class t ON t.oid = coalesce(i.indrelid, c.oid)
     WHERE c.relnamespace = 'public'::regnamespace AND c.relkind IN ('r', 'i') AND t.relname <> ALL($1)`,
    [EXPIRING],
  );
  return Object.fromEntries(rows.map(({ name, bytes }) => [name, bytes]));
}

export function growthOf(before: Sizes, after: Sizes, duels: number): Sizes {
  return Object.fromEntries(
    Object.entries(after).map(([name, bytes]) => [name, (bytes - (before[name] ?? 0)) / duels]),
  );
}
