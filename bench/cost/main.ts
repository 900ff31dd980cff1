// What a play and a match cost, here and on other servers: `npm run bench -- --help`.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { atExit, runBenchmark } from '../support/run';
import { chartOf } from './chart';
import { type Options, readOptions } from './options';
import { reportOn } from './report';
import type { Result } from './result';
import { runAll } from './run';
import { verdictsOn } from './targets';

const CHART = join(__dirname, '../../docs/img/cost.svg');

async function measure(options: Options): Promise<Result> {
  mkdirSync(dirname(options.out), { recursive: true });
  const interruption = new AbortController();
  atExit(() => interruption.abort(new Error('Interrupted.')));
  const save = (result: Result): void =>
    writeFileSync(options.out, `${JSON.stringify({ ...result, targets: verdictsOn(result) }, null, 2)}\n`);
  return runAll(options, save, interruption.signal);
}

async function main(): Promise<number> {
  const options = readOptions();
  const result = options.from
    ? (JSON.parse(readFileSync(options.from, 'utf8')) as Result)
    : await measure(options);
  console.log(reportOn(result));
  if (!options.from) console.log(`\nWrote ${options.out}`);
  if (options.chart) {
    const chart = chartOf(result);
    if (!chart) throw new Error('The chart needs the plays scenario.');
    mkdirSync(dirname(CHART), { recursive: true });
    writeFileSync(CHART, chart);
    console.log('Wrote docs/img/cost.svg');
  }
  const missed = verdictsOn(result).some(({ verdict }) => verdict.startsWith('MISSED'));
  return missed || result.failures.length > 0 ? 1 : 0;
}

runBenchmark(main, 12 * 60);
