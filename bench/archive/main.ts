// npm run bench:archive: the ceilings between a match's end and its consumers. docs/benchmarks.md has the method.
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { startServer } from '../../src/app';
import { archive, type PreparedMatch, prepareForArchive } from '../../src/features/history/archive';
import { BATCH } from '../../src/features/history/archiver';
import { Database, Logger, Purger, sql } from '../../src/infra';
import { Consumer, OPEN_RANGES } from '../../src/infra/events/consumer';
import { Consumers } from '../../src/infra/events/consumers';
import { insertFacts, numberFacts } from '../../src/infra/events/fact-log';
import { migrate } from '../../src/infra/postgres/migrate';
import { loadSettings } from '../../src/infra/settings/settings';
import { LogStore } from '../../src/live/log/log-store';
import { cpuUs } from '../support/machine';
import { atExit, runBenchmark, verdict } from '../support/run';
import { median, sum } from '../support/stats';
import { Stores, type TrialStores } from '../support/stores';
import { EndedMatches, type Play, PLAYS } from './ended';

const MAX_SERIAL_MS = 0.3;

/** What a million players end in a second. */
const WANTED = 1_700;

const { quick } = new Command('npm run bench:archive --')
  .option('--quick', 'a quarter of the matches')
  .parse()
  .opts<{ quick?: boolean }>();
const MATCHES = quick ? 480 : 1_920;

let missed = 0;

function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function table(...head: string[]): void {
  console.log();
  row(...head);
  row(...head.map(() => '---'));
}

function judged(target: string, met: boolean): string {
  return met ? target : (missed++, `${target} MISSED`);
}

async function msOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function perSecond(count: number, ms: number): string {
  return Math.round((1_000 * count) / ms).toLocaleString('en');
}

/** The tables grow manyfold within seconds here, which is quicker than autovacuum notices. */
async function analyse(database: Database): Promise<void> {
  await database.query(sql`ANALYZE`);
}

async function batchesOf(ended: EndedMatches, count: number, size: number): Promise<PreparedMatch[][]> {
  const matches: PreparedMatch[] = [];
  for (const log of await ended.seat('short', count * size)) matches.push(await prepareForArchive(log));
  return Array.from({ length: count }, () => matches.splice(0, size));
}

/** A trigger notes when the counter's row has been locked. */
async function noteLocks(database: Database): Promise<void> {
  await database.query(sql`CREATE UNLOGGED TABLE locked (at float8)`);
  await database.query(sql`
    CREATE FUNCTION note_lock() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO locked VALUES (extract(epoch FROM clock_timestamp()) * 1000); RETURN NEW; END'`);
  await database.query(sql`
    CREATE TRIGGER noted BEFORE UPDATE ON "ArchiveCounter" FOR EACH ROW EXECUTE FUNCTION note_lock()`);
}

/** Medians a match, up to the commit's answer: from taking the counter's lock, and from sending its statement. */
async function serialMs(
  ended: EndedMatches,
  count: number,
  size: number,
): Promise<{ locked: number; sent: number }> {
  const { database } = ended;
  const [locked, sent] = [[] as number[], [] as number[]];
  for (const batch of await batchesOf(ended, count, size)) {
    const sentAt = await database.transaction((tx) => archive(tx, batch).then(() => performance.now()));
    const answeredAt = performance.now();
    const [lock] = await database.query<{ at: number }>(sql`DELETE FROM locked RETURNING at`);
    if (lock) locked.push((performance.timeOrigin + answeredAt - lock.at) / size);
    sent.push((answeredAt - sentAt) / size);
  }
  return { locked: median(locked), sent: median(sent) };
}

/** No node runs yet, so nothing else numbers the facts or takes the lock. */
async function serialPart(ended: EndedMatches): Promise<void> {
  const { database } = ended;
  const number = async (): Promise<void> => {
    while (await numberFacts(database, 'match.archived'));
  };
  await noteLocks(database);
  await serialMs(ended, 10, BATCH);
  await number();
  await analyse(database);
  const { locked, sent } = await serialMs(ended, MATCHES / BATCH, BATCH);
  const numbering = (await msOf(number)) / MATCHES;
  const total = locked + numbering;
  table('Only one node at a time', 'ms a match', 'Matches a second', 'Target');
  const show = (name: string, ms: number, target = ''): void =>
    row(name, ms.toFixed(3), perSecond(1, ms), target);
  show(`The counter's lock, with the commit, in batches of ${BATCH}`, locked);
  show('Numbering the facts', numbering);
  show('Both', total, judged(`at most ${MAX_SERIAL_MS} ms`, total <= MAX_SERIAL_MS));
  show('Both, timed from sending the statement', sent + numbering);
  for (const size of [16, 4, 1])
    show(`The lock in batches of ${size}`, (await serialMs(ended, 30, size)).locked);
  await database.query(sql`DROP TRIGGER noted ON "ArchiveCounter"`);
}

/** Finds any other lock that all matches need: with no player in common, archivers may wait only for the counter. */
async function waits(ended: EndedMatches): Promise<void> {
  const { database } = ended;
  const batches = await batchesOf(ended, MATCHES / BATCH, BATCH);
  const seen: { counter: boolean }[] = [];
  const archiver = async (): Promise<void> => {
    while (batches.length > 0) await database.transaction((tx) => archive(tx, batches.pop() ?? []));
  };
  const watch = async (): Promise<void> => {
    for (; batches.length > 0; await sleep(2)) {
      seen.push(
        ...(await database.query<{ counter: boolean }>(sql`
          SELECT query LIKE '%"ArchiveCounter"%' AS counter FROM pg_stat_activity
          WHERE wait_event_type = 'Lock' AND wait_event <> 'extend'`)),
      );
    }
  };
  await Promise.all([watch(), ...Array.from({ length: 8 }, archiver)]);
  const others = seen.filter(({ counter }) => !counter).length;
  table('Eight archivers at once', 'Times seen', 'Target');
  row('Waiting for the counter', String(seen.length - others), '');
  row('Waiting for any other lock', String(others), judged('0', others === 0));
}

async function costs(name: string, { pids }: TrialStores, work: () => Promise<number>): Promise<void> {
  const used = (): number[] => [
    sum(Object.values(process.cpuUsage()) as number[]),
    cpuUs(pids.postgres),
    cpuUs(pids.redis),
  ];
  const before = used();
  const ms = await work();
  const each = used().map((us, index) => ((us - (before[index] ?? 0)) / MATCHES / 1_000).toFixed(2));
  row(name, perSecond(MATCHES, ms), ...each);
}

async function drain(consumer: Consumer): Promise<void> {
  while (await consumer.runBatch());
}

/** The archiver and each consumer have the node to themselves in turn. */
async function oneNode(
  ended: EndedMatches,
  stores: TrialStores,
  logs: LogStore,
  all: Consumer[],
): Promise<void> {
  const consumers = all.filter(({ factName }) => factName === 'match.archived');
  const archived = async (ids: string[]): Promise<number> => {
    await ended.release(ids);
    while ((await logs.backlog()) === ids.length) await sleep(10);
    return msOf(async () => {
      while ((await logs.backlog()) > 0) await sleep(20);
    });
  };
  const numbered = (): Promise<boolean> => numberFacts(ended.database, 'match.archived');
  await archived(await ended.play('full', 5 * BATCH));
  while (await numbered());
  for (const consumer of consumers) await drain(consumer);

  table('One node', 'Matches a second', "Node's CPU, ms a match", "PostgreSQL's", "Redis's");
  for (const play of Object.keys(PLAYS) as Play[]) {
    const ids = await ended.play(play, MATCHES);
    await analyse(ended.database);
    const what = `${play} duels (${PLAYS[play].events.length} events)`;
    await costs(`Archiving ${what}`, stores, () => archived(ids));
    while (await numbered());
    await analyse(ended.database);
    for (const one of consumers)
      await costs(`\`${one.name}\`, ${play}`, stores, () => msOf(() => drain(one)));
  }
}

/** Two cores cannot show what many nodes compute. So a handler waits instead, and each copy has its own connections. */
async function manyNodes(newDatabase: () => Database, logger: Logger): Promise<void> {
  const databases = Array.from({ length: OPEN_RANGES }, newDatabase);
  const [first] = databases as [Database];
  table('One consumer on several nodes', 'Matches a second', 'Target');
  for (const [nodes, handlerMs] of [
    [1, 3],
    [4, 3],
    [OPEN_RANGES, 3],
    [OPEN_RANGES, 0],
  ] as const) {
    const count = quick ? nodes * 200 : nodes * 600;
    let handled = 0;
    const handle = async ({ length }: readonly unknown[]): Promise<void> => {
      await sleep(length * handlerMs);
      handled += length;
    };
    const name = `bench ${nodes} ${handlerMs}`;
    const copies = databases
      .slice(0, nodes)
      .map((one) => new Consumer(name, 'match.seated', handle, one, logger));
    for (const copy of copies) await copy.createCheckpoint();
    const player = (): string => String(Math.floor(Math.random() * 1_000_000));
    const facts = Array.from({ length: count }, () => ({
      fact: { matchId: '' },
      keys: [player(), player()],
    }));
    await first.query(insertFacts('match.seated', facts));
    while (await numberFacts(first, 'match.seated'));
    const run = async (copy: Consumer): Promise<void> => {
      for (await drain(copy); handled < count; await drain(copy)) await sleep(20);
    };
    const ms = await msOf(() => Promise.all(copies.map(run)));
    const target = nodes === OPEN_RANGES ? judged(`at least ${WANTED}`, (1_000 * count) / ms >= WANTED) : '';
    row(`${nodes} with a handler that waits ${handlerMs} ms a match`, perSecond(count, ms), target);
  }
  await Promise.all(databases.map((one) => one.disconnect()));
}

/** A match leaves two facts, and one node at a time purges them, for at most a third of each minute. */
async function purging(database: Database, purger: Purger): Promise<void> {
  await database.query(sql`UPDATE "Fact" SET "createdAt" = '2000-01-01'`);
  await database.query(sql`UPDATE "Checkpoint" SET position = (SELECT max(position) FROM "Fact")`);
  const before = await database.fact.count();
  const ms = 3 * (await msOf(() => purger.purge()));
  const matches = (before - (await database.fact.count())) / 2;
  table('Purging', 'Matches a second', 'Target');
  row(
    'Handled facts',
    perSecond(matches, ms),
    judged(`at least ${WANTED}`, (1_000 * matches) / ms >= WANTED),
  );
}

runBenchmark(async () => {
  const stores = await new Stores().open('original');
  const urls = { databaseUrl: stores.env.DATABASE_URL, redisUrl: stores.env.REDIS_URL };
  await migrate(urls.databaseUrl);
  // Every player comes back in each part, as most do on a real server.
  const ended = new EndedMatches(urls, 2 * MATCHES);
  await ended.addPlayers();
  await ended.database.query(
    sql`INSERT INTO "Season" (id, name, "startedAt") VALUES ('ssn_1', 'First', '1970-01-01')`,
  );
  await serialPart(ended);
  await waits(ended);

  const config = { ...loadSettings({ PORT: '0', LOG_LEVEL: 'error' }), ...urls };
  const server = await startServer(config);
  atExit(() => server.close());
  const [consumers, logger] = [server.app.get(Consumers), server.app.get(Logger)];
  // From here on a consumer runs only when it is measured.
  consumers.onModuleDestroy();
  await oneNode(ended, stores, server.app.get(LogStore), consumers.all);
  await manyNodes(() => new Database(config, logger), logger);
  await purging(ended.database, server.app.get(Purger));
  return verdict(missed);
}, 10);
