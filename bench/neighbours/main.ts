// npm run bench:neighbours: what one account's load does to everybody else. docs/benchmarks.md has the method.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { query } from '../../harness/query';
import { settingsFor } from '../../harness/servers/process';
import { emptyStores, startNode, stopNodes } from '../support/nodes';
import { onlyOption, oneOf, listOf } from '../support/options';
import { runBenchmark, verdict } from '../support/run';
import { median, percentile } from '../support/stats';
import { Bystanders, type Kind, KINDS } from './bystanders';
import type { Order } from './generator';
import type { Scale } from './load';
import { LOADS } from './loads';

const MAX_RATIO = 2;
const MAX_STOP_MS = 50;

const options = new Command('npm run bench:neighbours --')
  .addOption(onlyOption(Object.keys(LOADS)))
  .option('--times <scales>', 'the sizes of each load', listOf(oneOf(['1', '10'])), ['1', '10'])
  .option('--quick', 'measure for half as long')
  .option('--profile <folder>', "write each node's CPU profile there")
  .parse()
  .opts<{ only: string[]; times: string[]; quick?: boolean; profile?: string }>();

const [CALM_MS, LOADED_MS] = options.quick ? [3_000, 5_000] : [6_000, 10_000];

interface Period {
  times: Record<Kind, number[]>;
  stopMs: number;
}

/** Sends the message, if there is one, and gives the next that comes back. */
async function answerOf<Answer>(child: ChildProcess, message?: string | number): Promise<Answer> {
  if (message !== undefined) child.send(message);
  const died = once(child, 'exit').then(() => Promise.reject(new Error('A process of the run has failed.')));
  return (await Promise.race([once(child, 'message'), died]))[0] as Answer;
}

async function measure(
  name: string,
  scale: Scale,
): Promise<{ calm: Period; loaded: Period; applied: string }> {
  const stores = await emptyStores();
  const settings = { ...settingsFor(stores), RATE_LIMITS: 'on', WEBHOOK_ALLOW_PRIVATE: 'on' };
  const profiling = options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}`] : [];
  const node = await startNode(settings, [
    '--require',
    join(__dirname, '../tournaments/probe.js'),
    ...profiling,
  ]);
  const order: Order = { name, scale, site: { url: node.url, ...stores } };
  const generator = fork(join(__dirname, 'generator.ts'), [JSON.stringify(order)], {
    execArgv: ['--require', '@swc-node/register'],
  });
  const bystanders = new Bystanders(order.site);
  const during = async (period: () => Promise<unknown>): Promise<Period> => {
    await answerOf(node.child, 'longest stop');
    const from = performance.now();
    await period();
    const to = performance.now();
    const stopMs = await answerOf<number>(node.child, 'longest stop');
    return { stopMs, times: await bystanders.between(from, to) };
  };
  try {
    await Promise.all([answerOf(generator), bystanders.start()]);
    await query(stores.databaseUrl, 'ANALYZE');
    const calm = await during(() => sleep(CALM_MS));
    let applied = '';
    const loaded = await during(async () => (applied = await answerOf(generator, LOADED_MS)));
    return { calm, loaded, applied };
  } finally {
    bystanders.stop();
    generator.kill('SIGKILL');
    // A profile is written only by a node that exits by itself.
    if (options.profile) await node.stop();
    await stopNodes();
  }
}

function ms(value: number): string {
  return value.toFixed(value < 20 ? 1 : 0);
}

runBenchmark(async () => {
  const ratios = KINDS.map((kind) => `Median ${kind}, ms (at most ${MAX_RATIO}×)`);
  const head = ['Load', ...ratios, `Longest stop, ms (at most ${MAX_STOP_MS})`, 'p95 request, ms', 'Applied'];
  console.log(`Each cell is calm → loaded.\n\n| ${head.join(' | ')} |\n|${' --- |'.repeat(head.length)}`);
  let missed = 0;
  const judged = (text: string, met: boolean): string => (met ? text : (missed++, `${text} MISSED`));
  for (const name of options.only) {
    for (const scale of options.times.map(Number) as Scale[]) {
      const { calm, loaded, applied } = await measure(name, scale);
      const medians = KINDS.map((kind) => {
        const [before, after] = [median(calm.times[kind]), median(loaded.times[kind])];
        return judged(
          `${ms(before)} → ${ms(after)} (${(after / before).toFixed(1)}×)`,
          after <= MAX_RATIO * before,
        );
      });
      const stop = judged(`${ms(calm.stopMs)} → ${ms(loaded.stopMs)}`, loaded.stopMs <= MAX_STOP_MS);
      const p95 = [calm, loaded].map(({ times }) => ms(percentile(times.request, 95))).join(' → ');
      console.log(`| ${[`${name} ×${scale}`, ...medians, stop, p95, applied].join(' | ')} |`);
    }
  }
  return verdict(missed);
}, 15);
