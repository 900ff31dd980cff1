import { eventually } from '../../harness/eventually';
import { useNode } from '../../harness/servers/app';
import { BackgroundJobs, Database, Logger, Metrics, Problem, sql, WorkQueue } from '../../src/infra';
import type { Discovery } from '../../src/infra/hooks/discovery';
import type { Share, WorkHandler } from '../../src/infra/work/queue';
import { addWork, finishRun, leaseDue, renewLeases } from '../../src/infra/work/rows';

const node = useNode();
const stops: (() => Promise<void>)[] = [];
let database: Database;

beforeAll(() => void (database = node.app.get(Database)));
afterEach(async () => {
  await Promise.all(stops.splice(0).map((stop) => stop()));
  await database.work.deleteMany({ where: { name: 'test' } });
  jest.restoreAllMocks();
});

/** One more node's queue, which has only this handler. */
function queueWith(handler: WorkHandler, concurrency = 1, share?: Share) {
  const logger = node.app.get(Logger);
  const [jobs, metrics] = [new BackgroundJobs(logger), new Metrics()];
  const discovery = {
    methods: () => [{ metadata: { name: 'test', concurrency, leaseMs: 4_000, share }, handler }],
  };
  const queue = new WorkQueue(database, discovery as unknown as Discovery, jobs, logger, metrics);
  queue.onApplicationBootstrap();
  stops.push(() => jobs.beforeApplicationShutdown());
  return Object.assign(queue, { metric: (name: string) => metrics.registry.getSingleMetricAsString(name) });
}

const rows = () => database.work.findMany({ where: { name: 'test' } });
const drained = () => eventually(async () => expect(await rows()).toEqual([]));
const recordIn = (done: string[]) => (subject: string) => Promise.resolve(void done.push(subject));
const many = (owner: string, length: number) =>
  Array.from({ length }, (_, index) => ({ subject: `${owner}-${index}`, owner }));

it('runs work that was committed, once however often it was added, and none that was rolled back', async () => {
  const done: string[] = [];
  const queue = queueWith(recordIn(done));
  const undone = database.transaction(async (tx) => {
    await queue.add(tx, 'test', 'undone');
    throw new Error('Changed my mind');
  });
  await expect(undone).rejects.toThrow('Changed my mind');
  await database.transaction(async (tx) => {
    await queue.add(tx, 'test', 'kept', { dueAt: new Date(Date.now() + 3_600_000) });
    await queue.addAll(tx, 'test', [{ subject: 'kept' }, { subject: 'kept' }]);
  });
  await drained();
  expect(done).toEqual(['kept']);
});

it('shares work between nodes, and runs each piece once', async () => {
  const done: string[] = [];
  const [queue] = [1, 2, 3].map(() => queueWith(recordIn(done), 8));
  const items = [...many('a', 60), ...many('b', 60)];
  await queue!.addAll(database, 'test', items);
  await drained();
  expect(done.sort()).toEqual(items.map(({ subject }) => subject).sort());
});

it('gives every owner a turn before a second goes to one with a backlog', async () => {
  const done: string[] = [];
  const queue = queueWith(recordIn(done));
  const backlog = many('b', 40).map((item) => ({ ...item, dueAt: new Date(0) }));
  await queue.addAll(database, 'test', [...backlog, ...many('a', 1), ...many('c', 1)]);
  await drained();
  expect(done.slice(0, 3).map((subject) => subject[0])).toEqual(['a', 'b', 'c']);
});

it('reads few rows to run work from a backlog that came after the table was last analysed', async () => {
  const rowsRead = sql`
    SELECT (seq_tup_read + idx_tup_fetch)::int AS count FROM pg_stat_xact_user_tables WHERE relname = 'Work'`;
  const dueAt = new Date(Date.now() + 3_600_000);
  const read = await database.transaction(async (tx) => {
    await addWork(tx, 'other', [
      { subject: 'a', dueAt },
      { subject: 'b', dueAt },
    ]);
    await tx.query(sql`ANALYZE "Work"`);
    // Of a few thousand rows, PostgreSQL rightly finds it as quick to read them all.
    await addWork(tx, 'test', many('a', 20_000));
    await tx.query(sql`DISCARD PLANS`);
    const before = await tx.queryOne<{ count: number }>(rowsRead);
    const runs = await leaseDue(tx, 'test', '', 8, 4_000);
    expect(runs).toHaveLength(8);
    await renewLeases(tx, runs, 4_000);
    await finishRun(tx, runs[0]!, null, 0);
    await finishRun(tx, runs[1]!, dueAt, 0);
    const after = await tx.queryOne<{ count: number }>(rowsRead);
    await tx.work.deleteMany({ where: { name: 'other' } });
    return after.count - before.count;
  });
  expect(read).toBeGreaterThanOrEqual(8);
  expect(read).toBeLessThan(100);
});

describe("an owner's share of a node", () => {
  /** Work that goes on until `finish` is called. */
  function stuckQueue(concurrency: number, share: Share) {
    const begun: string[] = [];
    let finish = () => {};
    const finished = new Promise<void>((resolve) => (finish = resolve));
    const queue = queueWith((subject) => (begun.push(subject[0]!), finished), concurrency, share);
    stops.unshift(() => Promise.resolve(finish()));
    return { queue, begun, finish };
  }

  it('leaves the other places to other owners, however many are at their limit', async () => {
    const { queue, begun, finish } = stuckQueue(5, { runs: 2 });
    await queue.addAll(database, 'test', [...many('a', 20), ...many('b', 20)]);
    await eventually(() => expect(begun).toHaveLength(4));
    await queue.addAll(database, 'test', many('c', 1));
    await eventually(() => expect(begun.toSorted()).toEqual(['a', 'a', 'b', 'b', 'c']));
    finish();
    await drained();
  });

  it('can leave out runs that have gone on for a while', async () => {
    const { queue, begun } = stuckQueue(50, { runs: 2, forMs: 1 });
    await queue.addAll(database, 'test', many('a', 9));
    await eventually(() => expect(begun).toHaveLength(9));
  });

  it('does not hold back work that another owner asks for too', async () => {
    const { queue, begun } = stuckQueue(50, { runs: 2 });
    await queue.addAll(database, 'test', many('a', 9));
    await eventually(() => expect(begun).toHaveLength(2));
    const waiting = (await rows()).find(({ leaseId }) => !leaseId)!;
    await queue.add(database, 'test', waiting.subject, { owner: 'b' });
    await eventually(() => expect(begun).toHaveLength(3));
  });
});

it('leaves waiting work with its owner when a backlog asks for it too', async () => {
  const [queue, dueAt] = [queueWith(recordIn([])), new Date(Date.now() + 3_600_000)];
  await queue.add(database, 'test', 'both', { owner: 'user', dueAt });
  await queue.addAll(database, 'test', [{ subject: 'both', owner: 'backlog', dueAt }], { inBulk: true });
  expect(await rows()).toMatchObject([{ owner: 'user' }]);
});

it('runs again what was added during its run, and not at the same time', async () => {
  const steps: string[] = [];
  const queue = queueWith(async (subject) => {
    steps.push('start');
    if (steps.length === 1) await queue.add(database, 'test', subject);
    expect(await leaseDue(database, 'test', '', 10, 4_000)).toEqual([]);
    steps.push('end');
  }, 4);
  await queue.add(database, 'test', 'again');
  await drained();
  expect(steps).toEqual(['start', 'end', 'start', 'end']);
});

it('keeps work for the time that its handler returns', async () => {
  const later = new Date(Date.now() + 3_600_000);
  await queueWith(() => Promise.resolve(later)).add(database, 'test', 'later');
  await eventually(async () => expect(await rows()).toMatchObject([{ dueAt: later, leaseId: null }]));
});

it('tries failed work until it succeeds, and counts it as failing unless a store was down', async () => {
  jest.spyOn(node.app.get(Logger), 'error').mockImplementation();
  let broken = true;
  const queue = queueWith((subject) => {
    if (!broken) return Promise.resolve();
    return Promise.reject(subject === 'bug' ? new Error('A bug') : Problem.unavailable('Away.', 1));
  });
  await queue.addAll(database, 'test', [{ subject: 'bug' }, { subject: 'outage' }]);
  await eventually(async () => expect(await queue.metric('rottesmell_work_failing')).toMatch(/"test"} 1$/));
  broken = false;
  await drained();
});

it("takes over a dead node's work when its lease ends, and ignores that node if it comes back", async () => {
  await database.work.create({ data: { name: 'test', subject: 's', owner: 's', dueAt: new Date(0) } });
  const [lost] = await leaseDue(database, 'test', '', 1, 4_000);
  expect(await leaseDue(database, 'test', '', 1, 4_000)).toEqual([]);
  await database.work.updateMany({ where: { name: 'test' }, data: { dueAt: new Date(0) } });
  const [taken] = await leaseDue(database, 'test', '', 1, 4_000);
  await finishRun(database, lost!, null, 0);
  expect(await rows()).toMatchObject([{ leaseId: taken!.leaseId }]);
});
