import { join } from 'node:path';
import { eventually } from '../../harness/eventually';
import { finishedInOrder, newUsers, store } from '../../harness/matches/archive';
import { useNode } from '../../harness/servers/app';
import { settingsFor, startProcess } from '../../harness/servers/process';
import { Database, Logger, outsideTransaction, Problem, Purger, sql } from '../../src/infra';
import { Consumer, RANGE, RETRY_FACT, type SetAside } from '../../src/infra/events/consumer';
import { type FactHandler, oneByOne } from '../../src/infra/events/decorators';
import type { Facts } from '../../src/infra/events/event-map';
import { numberFacts, recordFacts } from '../../src/infra/events/fact-log';
import { query } from '../support/sql';

const node = useNode();
const run = (text: string) => query(node.stores.databaseUrl, text);
const prizes = async () => (await run('SELECT id FROM prizes ORDER BY position')).map(({ id }) => id);

beforeAll(() => run('CREATE TABLE prizes (id text, position serial)'));
beforeEach(() => run('TRUNCATE prizes'));
afterEach(() => jest.restoreAllMocks());

async function archiveMatches(count: number) {
  const users = await newUsers(node, 2);
  return store(
    node,
    Array.from({ length: count }, () => finishedInOrder(users)),
  );
}

const award: FactHandler<'match.archived'> = async ({ matchId }, tx) => {
  await tx.query(sql`INSERT INTO prizes VALUES (${matchId})`);
};

async function consumerOf(name: string, handler: FactHandler<'match.archived'>) {
  const handle = oneByOne(handler as FactHandler<keyof Facts>);
  const consumer = new Consumer(name, 'match.archived', handle, node.app.get(Database), node.app.get(Logger));
  await consumer.createCheckpoint();
  return consumer;
}

async function drain(consumer: Consumer) {
  await numberFacts(node.app.get(Database), consumer.factName);
  while (await consumer.runBatch());
}

const start = (settings = {}) =>
  startProcess(
    { ...settingsFor(node.stores), ...settings },
    { nodeFlags: ['--require', join(__dirname, '../support/extra-consumer.js')] },
  );
const lagAt = async (url: string) =>
  /consumer_lag\{consumer="prizes"\} (\S+)/.exec(await (await fetch(`${url}/metrics`)).text())?.[1];

it('acts on a fact once, though its node is killed between the fact and its effect', async () => {
  const doomed = await start({ HANG: '1' });
  const matchIds = await archiveMatches(3);
  await eventually(() => expect(doomed.output.stdout).toContain(`awarding ${matchIds[0]}`));
  expect(await lagAt(doomed.url)).toBe('3');
  await doomed.stop('SIGKILL');
  expect(await prizes()).toEqual([]);

  const heir = await start();
  await eventually(async () => expect(await lagAt(heir.url)).toBe('0'));
  await heir.stop();
  expect(await prizes()).toEqual(matchIds);
});

it("goes on with other users while a node hangs, and keeps each user's order through kills", async () => {
  const users = await newUsers(node, 200);
  const pairs = Array.from({ length: 6 * RANGE }, (_, n) => [users[n % 100]!, users[100 + ((n * 7) % 100)]!]);
  const tables = pairs.map((pair, n) => finishedInOrder(pair, { at: Date.now() + n }));
  const ids = tables.map(({ setup }) => setup.id);
  const stuck = { HANG: ids[10]! };
  const nodes = await Promise.all([start(stuck), start(stuck), start(stuck)]);
  const hanging = () => nodes.find(({ output }) => output.stdout.includes('awarding'));
  const killHanging = async () => {
    await eventually(() => expect(hanging()).toBeDefined());
    await nodes.splice(nodes.indexOf(hanging()!), 1)[0]!.stop('SIGKILL');
  };
  await store(node, tables);

  // Its range has the first matches, and the same players meet again every hundred.
  const { position } = await node.app
    .get(Database)
    .checkpoint.findUniqueOrThrow({ where: { consumer: 'prizes' } });
  const held = RANGE - (Number(position) % RANGE);
  expect(held).toBeGreaterThan(10);
  await eventually(async () => expect(await lagAt(nodes[0].url)).toBe(String(3 * held)), 30_000);
  expect((await prizes()).toSorted()).toEqual(ids.filter((_, n) => n % 100 >= held).toSorted());

  while (nodes.length > 0) await killHanging();
  const heirs = await Promise.all([start(), start()]);
  await eventually(async () => expect(await lagAt(heirs[0].url)).toBe('0'));
  await Promise.all(heirs.map((heir) => heir.stop()));
  const awarded = await prizes();
  expect(awarded).toHaveLength(ids.length);
  for (const user of users) {
    const own = ids.filter((_, n) => pairs[n]!.includes(user));
    expect(awarded.filter((id) => own.includes(id as string))).toEqual(own);
  }
}, 180_000);

it("keeps each user's order, and repeats nothing, while copies of a consumer race and fail", async () => {
  const users = await newUsers(node, 300);
  const pairs = Array.from({ length: 8 * RANGE }, (_, n) => [
    users[(n * 7) % 149]!,
    users[149 + ((n * 13) % 151)]!,
  ]);
  let calls = 0;
  const flaky: FactHandler<'match.archived'> = async (fact, tx) => {
    await award(fact, tx);
    if (++calls % 97 === 0) throw Problem.unavailable('Redis is away.', 1_000);
  };
  const copies = await Promise.all([1, 2, 3, 4].map(() => consumerOf('raced', flaky)));
  const ids = await store(
    node,
    pairs.map((pair, n) => finishedInOrder(pair, { at: Date.now() + n })),
  );
  await eventually(async () => {
    await Promise.allSettled(copies.map(drain));
    expect(await prizes()).toHaveLength(ids.length);
  }, 60_000);
  const awarded = await prizes();
  for (const user of users) {
    const own = ids.filter((_, n) => pairs[n]!.includes(user));
    expect(awarded.filter((id) => own.includes(id as string))).toEqual(own);
  }
  const left = `SELECT ahead, position = last AS done FROM "Checkpoint", "ArchiveCounter" WHERE consumer = 'raced'`;
  expect(await run(left)).toEqual([{ ahead: [], done: true }]);
}, 120_000);

it('starts a new consumer after the facts so far, and keeps its place from then on', async () => {
  await archiveMatches(1);
  await consumerOf('new', award);
  const later = await archiveMatches(2);
  await drain(await consumerOf('new', award));
  expect(await prizes()).toEqual(later);
});

it('keeps the order, and repeats nothing, when several nodes run one consumer', async () => {
  const copies = await Promise.all([1, 2, 3].map(() => consumerOf('shared', award)));
  const matchIds = await archiveMatches(120);
  await Promise.all(copies.map(drain));
  expect(await prizes()).toEqual(matchIds);
});

it('misses no fact that commits after a later one, and waits for no open transaction', async () => {
  const database = node.app.get(Database);
  const consumer = await consumerOf('late', award);
  await database.transaction(async (slow) => {
    await recordFacts(slow, 'match.archived', [{ matchId: 'slow' }]);
    await outsideTransaction(async () => {
      await recordFacts(database, 'match.archived', [{ matchId: 'quick' }]);
      await drain(consumer);
    });
    expect(await prizes()).toEqual(['quick']);
  });
  await drain(consumer);
  expect(await prizes()).toEqual(['quick', 'slow']);
});

it('retries a failing fact after pauses, then goes on past it, and acts on it once when it works', async () => {
  const logged = jest.spyOn(node.app.get(Logger), 'error').mockImplementation();
  let broken = true;
  const consumer = await consumerOf('picky', async (fact, tx) => {
    await award(fact, tx);
    if (fact.matchId === bad && broken) throw new Error('No prize for this one');
  });
  const [first, bad, last] = await archiveMatches(3);

  for (let pause = 0; pause < 3; pause++) {
    await drain(consumer);
    expect(await prizes()).toEqual([first]);
    await run(`UPDATE "Checkpoint" SET "retryAt" = now() WHERE "retryAt" IS NOT NULL`);
  }
  await drain(consumer);
  expect(await prizes()).toEqual([first, last]);
  expect(logged.mock.calls.map(([message]) => message)).toContainEqual(expect.stringContaining('set aside'));

  const { subject } = await node.app.get(Database).work.findFirstOrThrow({ where: { name: RETRY_FACT } });
  const retry = () => consumer.retry(subject, (JSON.parse(subject) as SetAside).fact);
  await expect(retry()).rejects.toThrow('No prize');
  broken = false;
  await Promise.all([retry(), retry()]);
  expect(await prizes()).toEqual([first, last, bad]);
});

it("shows a feature's set-aside fact as a metric, and runs it without being asked", async () => {
  const [matchId] = await archiveMatches(1);
  const subject = JSON.stringify({ consumer: 'tournaments', position: 1, fact: { matchId } });
  const work = node.app.get(Database).work;
  const shown = async () =>
    /consumer_set_aside\{consumer="tournaments"\} (\S+)/.exec((await node.api.get('/metrics')).text)?.[1];
  await work.create({ data: { name: RETRY_FACT, subject, owner: 'tournaments', dueAt: new Date('2100') } });
  expect(await shown()).toBe('1');
  await work.updateMany({ where: { subject }, data: { dueAt: new Date() } });
  await eventually(async () => expect(await shown()).toBe('0'));
});

it('purges the old facts that every consumer has handled, and numbers on from the last', async () => {
  await archiveMatches(3);
  await numberFacts(node.app.get(Database), 'match.archived');
  await run(`UPDATE "Fact" SET "createdAt" = '2000-01-01'`);
  const positions = async () =>
    (await run('SELECT position::int FROM "Fact" ORDER BY id')).map((row) => row.position);
  const last = (await positions()).at(-1);
  await eventually(async () => {
    await node.app.get(Purger).purge();
    expect(await positions()).toEqual([last]);
  });
  await archiveMatches(1);
  await eventually(async () => expect(await positions()).toEqual([last, Number(last) + 1]));
});

it('does not count an outage against a fact', async () => {
  let outages = 8;
  const consumer = await consumerOf('patient', async (fact, tx) => {
    if (outages-- > 0) throw Problem.unavailable('Redis is away.', 1_000);
    await award(fact, tx);
  });
  const matchIds = await archiveMatches(1);
  await numberFacts(node.app.get(Database), 'match.archived');
  while (outages > 0) await expect(consumer.runBatch()).rejects.toThrow('Redis is away');
  await drain(consumer);
  expect(await prizes()).toEqual(matchIds);
});
