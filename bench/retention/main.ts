// Checks that retention bounds the database, and that pruning and a backup leave play alone.
//
//   npm run bench:retention -- [--quick] [--only year,backlog]
import 'reflect-metadata';
import { Command } from 'commander';
import { onlyOption } from '../support/options';
import { runBenchmark, verdict } from '../support/run';
import { type Job, measureBacklog } from './backlog';
import { simulateYear, type Size } from './year';

const TARGETS = { growth: 0.05, stopMs: 50, fairShare: 0.99, timeRatio: 13, memoryRatio: 1.25 };

type Row = [what: string, figure: string, target?: string, met?: boolean];

function yearRows(sizes: Size[]): Row[] {
  const row = (name: keyof Size): [string, number] => {
    const [, , third = NaN, fourth = NaN] = sizes.map((size) => size[name]);
    const growth = fourth / third - 1;
    const quarters = sizes.map((size) => (size[name] / 2 ** 20).toFixed(2)).join(', ');
    return [`${(100 * growth).toFixed(1)}% (${quarters} MB)`, growth];
  };
  const [figure, growth] = row('withoutPlayers');
  return [
    ["Last quarter's growth, without the players' rows", figure, 'under 5%', growth < TARGETS.growth],
    ['The same, with them', row('all')[0]],
  ];
}

function jobRows(name: string, small: Job, large: Job): Row[] {
  const ratio = (what: string, key: 'seconds' | 'rssMb', unit: string, most: number): Row => [
    `${name}: ${what}`,
    `${small[key].toFixed(1)} / ${large[key].toFixed(1)} ${unit}, ${(large[key] / small[key]).toFixed(2)} times`,
    `at most ${most} times`,
    large[key] / small[key] <= most,
  ];
  const { counted, wonByFaster } = large.races;
  return [
    ratio('time', 'seconds', 's', TARGETS.timeRatio),
    ratio('peak memory', 'rssMb', 'MB', TARGETS.memoryRatio),
    [
      `${name}: the node's longest stop`,
      `${small.stopMs.toFixed(0)} / ${large.stopMs.toFixed(0)} ms`,
      `at most ${TARGETS.stopMs} ms`,
      Math.max(small.stopMs, large.stopMs) <= TARGETS.stopMs,
    ],
    [
      `${name}: races won by the faster hand`,
      `${wonByFaster} of ${counted}`,
      'at least 99%',
      wonByFaster / counted >= TARGETS.fairShare,
    ],
  ];
}

async function main(): Promise<number> {
  const { quick, only } = new Command()
    .option('--quick', 'a tenth of the backlog, and a quieter year')
    .addOption(onlyOption(['year', 'backlog']))
    .parse()
    .opts<{ quick?: true; only: string[] }>();
  const rows: Row[] = [];
  if (only.includes('year')) rows.push(...yearRows(await simulateYear(quick ? 4 : 16)));
  if (only.includes('backlog')) {
    const matches = quick ? 10_000 : 100_000;
    console.log(`Where there are two figures, they are for ${matches / 10} and ${matches} matches.\n`);
    const [small, large] = [await measureBacklog(matches / 10), await measureBacklog(matches)];
    rows.push(
      ...jobRows('Pruning', small.prune, large.prune),
      ...jobRows('Backup', small.backup, large.backup),
    );
  }
  console.log('| What | Measured | Target |\n| --- | --- | --- |');
  for (const [what, figure, target = '', met] of rows)
    console.log(`| ${what} | ${figure} | ${target}${met === false ? ' (MISSED)' : ''} |`);
  return verdict(rows.filter(([, , , met]) => met === false).length);
}

runBenchmark(main, 20);
