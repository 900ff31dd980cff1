import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createClient } from 'redis';
import { eventually } from '../../../harness/eventually';
import { finishedInOrder, newUsers, store, summarised } from '../../../harness/matches/archive';
import { newStores, startNode, type Stores, useNode } from '../../../harness/servers/app';
import { launch, settingsFor } from '../../../harness/servers/process';
import { releaseFile, releases } from '../../../harness/servers/releases';
import { backUp, checkBackup, migrate, restore, VERSION } from '../../../src/infra';
import { aclRules } from '../../../src/infra/redis/permissions';
import { rottesmell, rowsIn, useFolder } from '../../support/backups';
import { useConnections } from '../../support/database';
import { newRole } from '../../support/hosted-database';
import { alterDatabase, emptyDatabase, query } from '../../support/sql';

const AWKWARD = 'Å "q" \\N \\ \t\n\r\u2028 {a,b} NULL 猫 🂡\'';
const path = useFolder();
const file = path('whole.backup');
const connections = useConnections();
let source: Stores;
let saved: Awaited<ReturnType<typeof rottesmell>>;

const restoreInto = async (url: string, from = file) =>
  restore(url, from, await checkBackup(from), () => undefined);

/** All that a restore takes off and puts back. */
const checksIn = (url: string) =>
  query(
    url,
    `SELECT conname || pg_get_constraintdef(oid) AS one FROM pg_constraint WHERE connamespace = 'public'::regnamespace
     UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal
     UNION ALL SELECT migration_name || checksum FROM _prisma_migrations ORDER BY 1`,
  );

beforeAll(async () => {
  source = await newStores();
  const node = await startNode(source);
  try {
    await node.api.guest();
    await store(node, [finishedInOrder(await newUsers(node, 2), { queue: 'duel' })]);
    // More than one fetch, and more than one insert.
    await newUsers(node, 600);
    await summarised(node);
  } finally {
    await node.close();
  }
  await query(source.databaseUrl, 'UPDATE "User" SET "displayName" = $1', [AWKWARD.repeat(60)]);
  saved = await rottesmell(settingsFor(source), 'backup', file);
}, 180_000);

describe('a backup', () => {
  it('is private, whole, and says which release made it', () => {
    expect(saved).toMatchObject({ code: 0, stdout: expect.stringContaining(`by release ${VERSION}`) });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readdirSync(path()).filter((name) => name.endsWith('.partial'))).toEqual([]);
  });

  it('replaces no file, and says where it cannot write', async () => {
    await expect(backUp(source.databaseUrl, file)).rejects.toThrow('exists already');
    await expect(backUp(source.databaseUrl, path('no/such'))).rejects.toThrow(/Cannot write .*ENOENT/);
  });

  it('refuses a database that no server has used', async () => {
    await expect(backUp(await emptyDatabase(), path('none'))).rejects.toThrow('No server has used');
    expect(existsSync(path('none'))).toBe(false);
  });

  it.each(['SIGINT', 'SIGTERM'] as const)(
    'leaves no file behind at %s',
    async (signal) => {
      const stores = await newStores();
      const blocker = await connections.client(stores.databaseUrl);
      // Turning this column into text waits for the lock, when the file has been begun.
      await blocker.query(`
      SELECT pg_advisory_lock(27);
      CREATE TYPE slow AS ENUM ('x');
      CREATE FUNCTION wait(slow) RETURNS text RETURN pg_advisory_xact_lock_shared(27)::text;
      CREATE CAST (slow AS text) WITH FUNCTION wait;
      ALTER TABLE "Queue" ADD waits slow DEFAULT 'x'`);
      const files = () => readdirSync(path()).filter((name) => name.startsWith(signal));
      const saving = launch(settingsFor(stores), { args: ['backup', path(signal)] });
      await eventually(() => expect(files()).toEqual([expect.stringMatching(/\.partial$/)]), 120_000);
      expect(await saving.stop(signal)).toBe(signal);
      expect(files()).toEqual([]);
    },
    180_000,
  );

  it("holds one moment, whatever is written meanwhile, and none of the operator's own tables", async () => {
    const { databaseUrl } = await newStores();
    await query(databaseUrl, 'CREATE TABLE own AS SELECT 1');
    const writer = await connections.client(databaseUrl);
    await writer.query('BEGIN; LOCK "Fact"');
    const saving = backUp(databaseUrl, path('moment'));
    await eventually(async () =>
      expect(
        await query(databaseUrl, `SELECT FROM pg_locks WHERE NOT granted AND relation = '"Fact"'::regclass`),
      ).toHaveLength(1),
    );
    await writer.query('DELETE FROM "Queue"; COMMIT');
    const { tables } = await saving;
    expect(tables.find(({ name }) => name === 'Queue')?.rows).toBeGreaterThan(0);
    expect(tables.map(({ name }) => name)).not.toContain('own');
    await checkBackup(path('moment'));
  });
});

describe('a restore', () => {
  it('brings back every row, key and sequence, and says what else comes back', async () => {
    const target = { ...source, databaseUrl: await emptyDatabase(), redisPrefix: randomUUID() };
    const { code, stdout, stderr } = await rottesmell(settingsFor(target), 'restore', file);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/100% [^]*Accounts that were deleted since are back/);
    expect(await rowsIn(target.databaseUrl)).toEqual(await rowsIn(source.databaseUrl));
    expect(await checksIn(target.databaseUrl)).toEqual(await checksIn(source.databaseUrl));
    const sequences = 'SELECT sequencename, last_value FROM pg_sequences ORDER BY 1';
    expect(await query(target.databaseUrl, sequences)).toEqual(await query(source.databaseUrl, sequences));
  });

  it('needs only the owner of a database, and so does a backup', async () => {
    const adminUrl = await emptyDatabase();
    const owner = await newRole(adminUrl);
    await alterDatabase(adminUrl, `OWNER TO ${owner.name}`);
    await restoreInto(owner.url);
    await backUp(owner.url, path('owner'));
    const again = await emptyDatabase();
    await restoreInto(again, path('owner'));
    expect(await rowsIn(again)).toEqual(await rowsIn(source.databaseUrl));
    expect(await checksIn(adminUrl)).toEqual(await checksIn(source.databaseUrl));
  });

  it.each(releases())("brings back release %s's database as that release had it", async (version) => {
    const [old, restored] = [await emptyDatabase(), await emptyDatabase()];
    await query(old, readFileSync(releaseFile(version, 'database.sql'), 'utf8'));
    await backUp(old, path(version));
    await restoreInto(restored, path(version));
    expect(await rowsIn(restored)).toEqual(await rowsIn(old));
    expect(await checksIn(restored)).toEqual(await checksIn(old));
    await migrate(restored);
    await expect(restoreInto((await newStores()).databaseUrl, path(version))).rejects.toThrow(
      'a later release',
    );
  });

  it('loses nothing when it is killed halfway, and lets no node serve until it is run again', async () => {
    const target = await newStores();
    const blocker = await connections.client(target.databaseUrl);
    // The users come after the matches, and each waits for this lock.
    await blocker.query(`
      SELECT pg_advisory_lock(26);
      ALTER TABLE "User" ADD CONSTRAINT waits CHECK (pg_advisory_xact_lock_shared(26)::text = '')`);
    const first = launch(settingsFor(target), { args: ['restore', file] });
    const waiting = `SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 26 AND NOT granted`;
    await eventually(async () => expect((await blocker.query(waiting)).rowCount).toBe(1), 120_000);
    expect(await first.stop('SIGKILL')).toBe('SIGKILL');
    await blocker.query('SELECT pg_advisory_unlock(26)');

    expect(await rowsIn(target.databaseUrl, ['User', 'Match'])).toEqual([]);
    expect(await rottesmell({ ...settingsFor(target), PORT: '0' })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('a restore into it has not finished'),
    });
    await restoreInto(target.databaseUrl);
    expect(await rowsIn(target.databaseUrl)).toEqual(await rowsIn(source.databaseUrl));
    await migrate(target.databaseUrl);
  }, 180_000);

  it('leaves a database with users as it is', async () => {
    const before = await rowsIn(source.databaseUrl);
    await expect(restoreInto(source.databaseUrl)).rejects.toThrow('The database has users');
    expect(await rowsIn(source.databaseUrl)).toEqual(before);
    await migrate(source.databaseUrl);
  });

  it.each<[string, (whole: Buffer) => Buffer | string, string]>([
    ['cut short', (whole) => whole.subarray(0, -4), 'damaged'],
    ['changed', (whole) => Buffer.from(whole).fill(7, whole.length - 200, whole.length - 190), 'damaged'],
    [
      'short of a row',
      (whole) =>
        gzipSync(
          gunzipSync(whole)
            .toString()
            .replace(/\n[^\n]*\n/, '\n'),
        ),
      'damaged',
    ],
    ['empty', () => '', 'is not a file from'],
    ["pg_dump's", () => 'PGDMP', 'is not a file from'],
  ])('refuses a file that is %s', async (_, change, message) => {
    writeFileSync(path('bad'), change(readFileSync(file)));
    await expect(checkBackup(path('bad'))).rejects.toThrow(message);
  });

  it("refuses a newer release's backup before it makes a folder", async () => {
    const text = gunzipSync(readFileSync(file)).toString();
    writeFileSync(path('newer'), gzipSync(text.replace('"migrations":[', '"migrations":["29990101_later",')));
    const { code, stderr } = await rottesmell({}, 'restore', path('newer'), '--data-dir', path('data'));
    expect([code, stderr]).toEqual([1, expect.stringContaining('from a newer release')]);
    expect(existsSync(path('data'))).toBe(false);
  });

  describe('and Redis', () => {
    const node = useNode();
    const restoreBeside = async (stores: Stores) =>
      rottesmell(settingsFor({ ...stores, databaseUrl: await emptyDatabase() }), 'restore', file);

    it('refuses one that a node runs on', async () => {
      const { code, stderr } = await restoreBeside(node.stores);
      expect([code, stderr]).toEqual([1, expect.stringContaining('A node runs on this Redis')]);
    });

    it('refuses one with cached tokens', async () => {
      const { code, stderr } = await restoreBeside(source);
      expect([code, stderr]).toEqual([1, expect.stringContaining('Redis holds tokens or matches')]);
    });

    it("says that it could not look, under the nodes' narrow ACL", async () => {
      const redisPrefix = randomUUID();
      const admin = await createClient({ url: source.redisUrl }).connect();
      const rules = aclRules({ redisPrefix }).split(' ');
      await admin.sendCommand(['ACL', 'SETUSER', redisPrefix, 'on', '>narrow', ...rules]);
      admin.destroy();
      const url = Object.assign(new URL(source.redisUrl), { username: redisPrefix, password: 'narrow' });
      const { code, stderr } = await restoreBeside({ ...source, redisUrl: url.href, redisPrefix });
      expect([code, stderr]).toEqual([0, expect.stringContaining('its keys were not checked')]);
    });
  });
});
