import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { createClient } from 'redis';
import { launch, settingsFor, startFlags } from '../../harness/servers/process';
import { Child } from '../overload/child';
import type { RaceCount, Racers } from '../overload/racers';
import { emptyStores, startNode, stopNodes } from '../support/nodes';
import { atExit } from '../support/run';
import { seed } from './seed';

const PROBE = ['--require', join(__dirname, 'probe.js')];
const WARM_UP_MS = 3_000;

interface Usage {
  rssMb: number;
  stopMs: number;
}

export interface Job extends Usage {
  seconds: number;
  races: RaceCount;
}

/** The highest figures that a process has printed since they were last reset. */
function watch({ child }: ReturnType<typeof launch>): Usage {
  const peak = { rssMb: 0, stopMs: 0 };
  createInterface({ input: child.stderr }).on('line', (line) => {
    if (!line.startsWith('usage ')) return;
    const { rssMb, stopMs } = JSON.parse(line.slice('usage '.length)) as Usage;
    Object.assign(peak, { rssMb: Math.max(peak.rssMb, rssMb), stopMs: Math.max(peak.stopMs, stopMs) });
  });
  return peak;
}

/** Backs up this many old matches, and then lets a node prune them, while its tables race. */
export async function measureBacklog(matches: number): Promise<Record<'backup' | 'prune', Job>> {
  const stores = { ...(await emptyStores()), redisPrefix: 'backlog' };
  await seed(stores, matches);
  const folder = mkdtempSync(join(tmpdir(), 'rottesmell-backup-'));
  atExit(() => rmSync(folder, { recursive: true, force: true }));
  const redis = await createClient({ url: stores.redisUrl }).connect();
  const sql = new Client({ connectionString: stores.databaseUrl });
  await sql.connect();

  // The job's lock keeps the node from pruning until the backup is done.
  const jobLock = `${stores.redisPrefix}:turn:prune`;
  await redis.set(jobLock, '1');
  const settings = { ...settingsFor(stores), RETAIN_MATCHES: '365d' };
  const node = await startNode(settings, [...startFlags(), ...PROBE]);
  const peak = watch(node);
  const racers = new Child<Racers>(join(__dirname, '../overload/racers.ts'));
  await racers.call('seat', node.url);
  await sleep(WARM_UP_MS);

  const measure = async (job: () => Promise<unknown>): Promise<Job> => {
    await racers.call('startCounting');
    Object.assign(peak, { rssMb: 0, stopMs: 0 });
    const startedAt = performance.now();
    await job();
    const seconds = (performance.now() - startedAt) / 1000;
    const usage = { ...peak };
    await racers.call('stopCounting');
    return { ...usage, seconds, races: (await racers.call('report', 5_000)).all };
  };
  const until = async (statement: string): Promise<void> => {
    while ((await sql.query(statement)).rowCount === 0) await sleep(100);
  };

  let ofCommand = { rssMb: NaN };
  const backup = await measure(async () => {
    const command = launch(settings, { args: ['backup', join(folder, 'backup.gz')], nodeFlags: PROBE });
    ofCommand = watch(command);
    if ((await command.exited) !== 0) throw new Error(`The backup failed: ${command.output.stderr}`);
  });
  await redis.del(jobLock);
  while (!(await redis.exists(jobLock))) await sleep(10);
  const prune = await measure(() =>
    until(`SELECT WHERE (SELECT min("endedAt") FROM "Match") > now() - interval '1 year'`),
  );

  await Promise.all([racers.stop(), stopNodes(), sql.end(), redis.close()]);
  return { backup: { ...backup, rssMb: ofCommand.rssMb }, prune };
}
