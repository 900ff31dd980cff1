// The CPU of a play on two nodes against one, under the same load: `npm run bench:nodes -- --help`.
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { COMMAND } from '../../harness/servers/process';
import { fillLobbies, service } from '../cost/contestants/rottesmell';
import type { Figures } from '../cost/figures';
import { rounded, tableOf } from '../cost/report';
import { isSaturated } from '../cost/result';
import { finishSetUp, PLAYS_A_SECOND } from '../cost/scenarios';
import { Deals } from '../cost/script';
import type { Table } from '../cost/table';
import { Trial, WARM_UP } from '../cost/trial';
import { onlyOption, wholeUpTo } from '../support/options';
import { inParallel } from '../support/parallel';
import { runBenchmark, verdict } from '../support/run';
import { median, rotated } from '../support/stats';
import { Stores } from '../support/stores';
import { type Case, CASES, ONE_NODE, opener } from './cases';

const AT_MOST = 1.3;
const SETTLE_SECONDS = 1;
const SECONDS = 3;
const OPENED_AT_ONCE = 48;

const options = new Command('npm run bench:nodes --')
  .description(`Exits with 1 if a play takes over ${AT_MOST} times the CPU on two nodes. Needs Linux.`)
  .addOption(onlyOption(Object.keys(CASES)))
  .option('--forwarding', 'compare with two nodes where no table is split, and not with one node')
  .option('--tables <n>', 'of four seats, in all', wholeUpTo(2_000), 1_000)
  .option('--rounds <n>', 'of each case', wholeUpTo(8), 3)
  .option('--quick', 'one round of 100 tables, only to see that it runs')
  .option('--profile <folder>', "profile each case's first node, in one more round")
  .parse()
  .opts<{
    only: (keyof typeof CASES)[];
    tables: number;
    rounds: number;
    forwarding?: true;
    quick?: true;
    profile?: string;
  }>();

const { tables: tableCount, rounds } = options.quick ? { tables: 100, rounds: 1 } : options;
const baseline = options.forwarding ? CASES.whole : ONE_NODE;

interface Side {
  trial: Trial;
  tables: Table[];
}

/** Fills the lobbies once. Each side that it then starts has new nodes, an empty Redis and a copy of the database. */
async function prepare(deals: Deals): Promise<(arrangement: Case) => Promise<Side>> {
  const stores = new Stores();
  const lobbies = await fillLobbies(COMMAND, stores, deals, tableCount);
  return async (arrangement) => {
    const deployment = await service(COMMAND, stores, lobbies)(arrangement.nodes);
    const open = opener(arrangement, deployment, lobbies);
    const trial = new Trial({ ...deployment, open }, deals, (work) => work());
    const setUp = async (): Promise<Side> => {
      const openTable = (slot: number): Promise<Table> => trial.openTable(deals.of(slot), { slot });
      const tables = await inParallel(tableCount, openTable, OPENED_AT_ONCE);
      await finishSetUp(trial, tables);
      return { trial, tables };
    };
    return Promise.race([trial.failed, setUp()]);
  };
}

/** One side plays, with a core to itself and its stores. The other waits beside the load generator. */
async function measure({ trial, tables }: Side, all: Side[], seconds = SECONDS): Promise<Figures> {
  for (const side of all) side.trial.pin(side.trial === trial ? 'server' : 'generator');
  const offered = tables.length * PLAYS_A_SECOND;
  trial.offer(tables, offered);
  await sleep(SETTLE_SECONDS * 1000);
  const figures = await Promise.race([trial.failed, trial.measure(() => sleep(seconds * 1000))]);
  trial.stopLoad();
  return { offered, ...figures };
}

async function compare(one: Side, two: Side, name: string): Promise<{ ones: Figures[]; twos: Figures[] }> {
  const [ones, twos, sides]: [Figures[], Figures[], Side[]] = [[], [], [one, two]];
  // The compiler catches up with the load in a round that does not count.
  await measure(two, sides);
  for (let round = 0; round < rounds; round++) {
    for (const side of rotated(sides, round)) (side === one ? ones : twos).push(await measure(side, sides));
  }
  if (options.profile) {
    const [node] = two.trial.deployment.nodes;
    await node?.startProfile();
    await measure(two, sides);
    await node?.stopProfile(resolve(options.profile, `${name}.cpuprofile`));
  }
  for (const { trial } of sides) trial.pin('anywhere');
  return { ones, twos };
}

function cellsOf({ title }: Case, figures: Figures[]): string[] {
  const columns = ['cpuUs', 'serverUs', 'redisUs', 'p50Ms', 'p99Ms'] as const;
  return [
    figures.some(isSaturated) ? `${title} (saturated)` : title,
    ...columns.map((column) => rounded(median(figures.map((round) => round[column] ?? NaN)))),
  ];
}

async function main(): Promise<number> {
  if (options.profile) mkdirSync(options.profile, { recursive: true });
  const deals = new Deals(WARM_UP.cards);
  console.error(`Filling ${tableCount} lobbies for each side...`);
  const [startTwo, one] = await Promise.all([
    prepare(deals),
    prepare(deals).then((start) => start(baseline)),
  ]);
  await measure(one, [one]);
  one.trial.pin('anywhere');
  const [alone, rows]: [Figures[], string[][]] = [[], []];
  let missed = 0;
  for (const name of options.only.filter((one) => CASES[one] !== baseline)) {
    console.error(`${CASES[name].title}...`);
    const two = await startTwo(CASES[name]);
    const { ones, twos } = await compare(one, two, name).finally(() => two.trial.end());
    const ratios = twos.map(({ cpuUs = NaN }, round) => cpuUs / (ones[round]?.cpuUs ?? NaN));
    const met = median(ratios) <= AT_MOST;
    if (!met) missed++;
    console.error(`  ${cellsOf(CASES[name], twos).join(', ')}: ${median(ratios).toFixed(2)} times`);
    alone.push(...ones);
    rows.push([
      ...cellsOf(CASES[name], twos),
      median(ratios).toFixed(2),
      `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
      `${AT_MOST}: ${met ? 'met' : 'MISSED'}`,
    ]);
  }
  await one.trial.end();
  const head = ['CPU a play, µs', 'nodes', 'Redis', 'p50, ms', 'p99, ms', 'ratio', 'by round', 'at most'];
  const first = [...cellsOf(baseline, alone), '', '', ''];
  console.log(tableOf([[`${tableCount} tables`, ...head], first, ...rows], [0, 8]));
  return verdict(missed);
}

runBenchmark(main, 20);
