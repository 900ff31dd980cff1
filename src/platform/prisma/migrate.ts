import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';

// Prisma's own migrator needs a native engine from outside npm. This one shares its lock and its ledger,
// so `prisma migrate` still works on the same database.
const PRISMA_LOCK = 72707369;
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

/** The same number of steps up from src/ and from dist/. */
const MIGRATIONS = join(__dirname, '../../../prisma/migrations');

/** Applies every migration that the database lacks. Any number of nodes may call it at once. */
export async function migrate(databaseUrl: string): Promise<void> {
  const client = new Client({ connectionString: databaseUrl, connectionTimeoutMillis: 10_000 });
  // A lost connection also rejects the query in flight, which is where it is reported.
  client.on('error', () => undefined);
  try {
    await client.connect();
    for (const name of migrationNames()) await applyOnce(client, name);
  } finally {
    await client.end();
  }
}

function migrationNames(): string[] {
  return readdirSync(MIGRATIONS)
    .filter((name) => existsSync(join(MIGRATIONS, name, 'migration.sql')))
    .sort();
}

/** On failure the caller closes the connection, which rolls the transaction back. */
async function applyOnce(client: Client, name: string): Promise<void> {
  await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
  await client.query('SELECT pg_advisory_xact_lock($1)', [PRISMA_LOCK]);
  await client.query(CREATE_LEDGER);
  const applied = await client.query(
    'SELECT 1 FROM _prisma_migrations WHERE migration_name = $1 AND finished_at IS NOT NULL AND rolled_back_at IS NULL',
    [name],
  );
  if (applied.rowCount === 0) {
    const sql = readFileSync(join(MIGRATIONS, name, 'migration.sql'), 'utf8');
    await client.query(sql).catch((cause: unknown) => {
      throw new Error(`migration ${name} failed: ${(cause as Error).message}`, { cause });
    });
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), createHash('sha256').update(sql).digest('hex'), name],
    );
  }
  await client.query('COMMIT');
}
