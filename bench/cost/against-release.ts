// CPU a play on today's build and on the last release, both at once on one core: `npm run bench:release -- --help`.
import { constants } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { LAST_RELEASE, releasedCommand } from '../../test/support/last-release';
import { COMMAND } from '../../test/support/process';
import { median, rotated } from '../support/stats';
import type { Contestant } from './contestants/contestant';
import { fillLobbies, service } from './contestants/rottesmell';
import { Stores } from './contestants/stores';
import type { Figures } from './figures';
import { wholeUpTo } from './options';
import { rounded } from './report';
import { isSaturated } from './result';
import { finishSetUp, PLAYS_A_SECOND, SETTLE_SECONDS } from './scenarios';
import { Deals } from './script';
import { Trial, WARM_UP } from './trial';

/** For each build, so that the core carries the 2,000 tables of the other benchmarks. */
const TABLES = 1_000;
const SECONDS = 45;
const ROUND_TIMEOUT_MS = 480_000;

interface Options {
  rounds: number;
  control?: boolean;
  keep?: string;
}

interface Side {
  title: string;
  start: Contestant;
}

async function measureTogether(trials: Trial[]): Promise<Figures[]> {
  const offered = TABLES * PLAYS_A_SECOND;
  const loads = await Promise.all(
    trials.map(async (trial) => {
      await trial.warmUp();
      return { trial, tables: await trial.openTables(TABLES) };
    }),
  );
  await Promise.all(loads.map(({ trial, tables }) => finishSetUp(trial, tables)));
  for (const trial of trials) trial.pin();
  for (const { trial, tables } of loads) trial.offer(tables, offered);
  await sleep(SETTLE_SECONDS * 1000);
  const figures = await Promise.all(trials.map((trial) => trial.measure(() => sleep(SECONDS * 1000))));
  return figures.map((measured) => ({ offered, ...measured }));
}

async function runRound(sides: Side[], deals: Deals): Promise<Map<Side, Figures>> {
  const trials: Trial[] = [];
  const timeout = setTimeout(() => trials[0]?.fail('It took too long.'), ROUND_TIMEOUT_MS);
  try {
    for (const { start } of sides) trials.push(new Trial(await start(1), deals, (work) => work()));
    const figures = await Promise.race([...trials.map(({ failed }) => failed), measureTogether(trials)]);
    return new Map(sides.map((side, index) => [side, figures[index] ?? {}]));
  } finally {
    clearTimeout(timeout);
    await Promise.all(trials.map((trial) => trial.end()));
  }
}

function describe(title: string, figures: Figures): string {
  const { cpuUs, serverUs, redisUs, postgresUs, p99Ms } = figures;
  const parts = `node ${rounded(serverUs)}, Redis ${rounded(redisUs)}, PostgreSQL ${rounded(postgresUs)}`;
  return `${title}: ${rounded(cpuUs)} µs (${parts}), p99 ${rounded(p99Ms)} ms${isSaturated(figures) ? ', SATURATED' : ''}`;
}

async function compare({ rounds, control }: Options, stores: Stores[]): Promise<number> {
  const released = await releasedCommand();
  const deals = new Deals(Math.max(WARM_UP.cards, PLAYS_A_SECOND * (2 * SECONDS + 60)));
  const sides = await Promise.all(
    stores.map(async (own, index): Promise<Side> => {
      // The older build fills both databases, so that both start from like rows. Today's migrates its copy.
      const lobbies = await fillLobbies(released, own, deals, WARM_UP.tables + TABLES);
      const today = index === 0 && !control;
      return {
        title: today ? 'today' : LAST_RELEASE.version,
        start: service(today ? COMMAND : released, own, lobbies),
      };
    }),
  );
  const ratios: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const results = await runRound(rotated(sides, round), deals);
    const [ours, theirs] = sides.map((side) => results.get(side)?.cpuUs ?? NaN);
    ratios.push((ours ?? NaN) / (theirs ?? NaN));
    console.log(`Round ${round + 1}: ${ratios.at(-1)?.toFixed(3)}`);
    for (const side of sides) console.log(`  ${describe(side.title, results.get(side) ?? {})}`);
  }
  return median(ratios);
}

async function main(): Promise<number> {
  const options = new Command('npm run bench:release --')
    .description(
      "Compares CPU a play with the last release's, and exits with 1 if it is higher. Needs Linux.",
    )
    .option('--rounds <n>', 'how many', wholeUpTo(15), 3)
    .option('--control', 'run the last release on both sides, to see the noise')
    .option('--keep <folder>', 'keep the filled lobbies there, so that later runs start sooner')
    .parse()
    .opts<Options>();
  const stores = ['first', 'second'].map((name) => new Stores(options.keep && join(options.keep, name)));
  const close = (): Promise<unknown> => Promise.all(stores.map((own) => own.close()));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => void close().finally(() => process.exit(128 + constants.signals[signal])));
  const ratio = await compare(options, stores).finally(close);
  console.log(`A play takes ${ratio.toFixed(2)} times the CPU of ${LAST_RELEASE.version}, as the median.`);
  return ratio <= 1 || options.control ? 0 : 1;
}

main().then(
  (code) => process.exit(code),
  (error: Error) => {
    console.error(error.message);
    process.exit(1);
  },
);
