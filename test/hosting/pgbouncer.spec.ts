import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ok } from '../../harness/api/api';
import { eventually } from '../../harness/eventually';
import { makeTempDataDir, tryPort } from '../../src/embedded';
import { type Child, spawnTied } from '../../src/embedded/child';
import { isDatabaseOutage, migrate, sql } from '../../src/infra';
import { rottesmell, rowsIn } from '../support/backups';
import { failureOf, useConnections } from '../support/database';
import { expectFullService, newRole, withNodeOn } from '../support/hosted-database';
import { alterDatabase, emptyDatabase, query, withParameters } from '../support/sql';

const open = useConnections();
const folder = makeTempDataDir();
let pgbouncer: Child | undefined;
let port: number;
let role: Awaited<ReturnType<typeof newRole>>;

function findPgBouncer() {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const path = folders.map((one) => join(one, 'pgbouncer')).find((one) => existsSync(one));
  if (!path) throw new Error('These tests need PgBouncer. Install it with `apt-get install pgbouncer`.');
  return path;
}

const pooled = (adminUrl: string) =>
  Object.assign(new URL(role.url), { port: String(port), pathname: new URL(adminUrl).pathname }).href;

async function newDatabase() {
  const adminUrl = await emptyDatabase();
  await query(adminUrl, `GRANT CREATE ON SCHEMA public TO ${role.name}`);
  return { adminUrl, url: withParameters(pooled(adminUrl), { pgbouncer: 'true' }) };
}

beforeAll(async () => {
  const program = { path: findPgBouncer(), env: {} };
  const adminUrl = await emptyDatabase();
  role = await newRole(adminUrl);
  await query(
    adminUrl,
    `ALTER ROLE ${role.name} SET TimeZone = 'America/St_Johns';
     ALTER ROLE ${role.name} SET DateStyle = 'German';
     ALTER ROLE ${role.name} SET search_path = ''`,
  );
  port = await tryPort();
  writeFileSync(join(folder, 'users.txt'), `"${role.name}" "secret"\n`);
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${new URL(adminUrl).port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users.txt')}`,
    'pool_mode = transaction',
    'default_pool_size = 6',
    'server_login_retry = 1',
    // Each transaction gets another session, wiped clean, so whatever relies on a session fails every time.
    'server_round_robin = 1',
    'server_reset_query_always = 1',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  pgbouncer = await spawnTied(program, [join(folder, 'pgbouncer.ini')], 'SIGTERM', join(folder, 'log'));
  await eventually(() => query(pooled(adminUrl), 'SELECT'));
});
afterAll(async () => {
  pgbouncer?.signal('SIGQUIT');
  await pgbouncer?.exited;
  rmSync(folder, { recursive: true, force: true });
});

describe('behind PgBouncer in transaction mode', () => {
  it('nodes that start together migrate once, and leave no lock behind', async () => {
    const { url, adminUrl } = await newDatabase();
    await Promise.all(Array.from({ length: 8 }, () => migrate(url)));
    const migrations = readdirSync(join(__dirname, '../../prisma/migrations')).filter((name) =>
      /^\d/.test(name),
    );
    expect(await query(adminUrl, 'SELECT FROM _prisma_migrations')).toHaveLength(migrations.length);
    const locks = `SELECT FROM pg_locks JOIN pg_database ON oid = database
      WHERE locktype = 'advisory' AND datname = current_database()`;
    expect(await query(adminUrl, locks)).toEqual([]);
  });

  it('the service works, whatever the time zone, date style and search path', async () => {
    const { url, adminUrl } = await newDatabase();
    await withNodeOn(url, (node) => expectFullService(node, adminUrl));
  });

  it('a backup is taken and restored, with every row as it was', async () => {
    const [source, target] = [await newDatabase(), await newDatabase()];
    await withNodeOn(source.url, (node) => expectFullService(node, source.adminUrl));
    const file = join(folder, 'pooled.backup');
    const redis = { REDIS_URL: process.env.TEST_REDIS_URL!, REDIS_PREFIX: randomUUID() };
    const done = { code: 0, stderr: '' };
    expect(await rottesmell({ ...redis, DATABASE_URL: source.url }, 'backup', file)).toMatchObject(done);
    expect(await rottesmell({ ...redis, DATABASE_URL: target.url }, 'restore', file)).toMatchObject(done);
    expect(await rowsIn(target.adminUrl)).toEqual(await rowsIn(source.adminUrl));
    await withNodeOn(target.url, async ({ api }) => {
      const [match] = ok(await api.get('/v1/users/ola/matches')).items;
      ok(await api.get(`/v1/matches/${match.id}/replay`));
    });
  }, 180_000);

  it('more callers than sessions each get their own answer or their own error', async () => {
    const { url, adminUrl } = await newDatabase();
    await query(adminUrl, 'CREATE TABLE seen (n int PRIMARY KEY); GRANT ALL ON seen TO PUBLIC');
    const database = open.database(withParameters(url, { pool_timeout: '60' }));
    const numbers = Array.from({ length: 300 }, (_, index) => index);
    const answers = numbers.map((n) =>
      database
        .query(sql`INSERT INTO seen VALUES (${n}::int + 0 / (${n}::int % 3)) RETURNING n`)
        .catch(({ message }: Error) => /division by zero/.exec(message)?.[0] ?? message),
    );
    expect(await Promise.all(answers)).toEqual(numbers.map((n) => (n % 3 ? [{ n }] : 'division by zero')));
    expect(await query(adminUrl, 'SELECT FROM seen')).toHaveLength(200);
  });

  it('a PostgreSQL that it cannot reach is an outage, which ends by itself', async () => {
    const { url, adminUrl } = await newDatabase();
    const database = open.database(url);
    await database.assertAvailable();
    const name = new URL(adminUrl).pathname.slice(1);
    await alterDatabase(adminUrl, 'CONNECTION LIMIT 0');
    await query(
      adminUrl,
      'SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1 AND usename = $2',
      [name, role.name],
    );
    expect(isDatabaseOutage(await failureOf(database.query(sql`SELECT`)))).toBe(true);

    await alterDatabase(adminUrl, 'CONNECTION LIMIT -1');
    await eventually(() => database.query(sql`SELECT`));
  });
});
