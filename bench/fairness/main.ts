// Races real sockets through slow links, and compares the arbiter's winners with ranking by arrival.
//
//   npm run bench:fairness -- [--races 4000] [--only claimed,silent] [--chart]
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startThrowawayStores } from '../../src/embedded';
import { packageFile } from '../../src/common/package-files';
import { startProcess } from '../../test/support/process';
import { chartOf } from './chart';
import { type Figures, figuresOf, type Row, ROWS } from './rows';
import { runRaces, seatTable } from './table';

/** Few enough that neither the server nor this process falls behind, which would be noise in every timing. */
const SOCKETS = 320;
const GIVE_UP_MS = 20 * 60_000;

async function measure(row: Row, nodes: readonly string[], races: number): Promise<Figures> {
  const count = Math.min(Math.ceil(races / 10), SOCKETS / row.hands.length);
  const tables = [];
  for (let index = 0; index < count; index++) {
    // On two nodes, each seat is on the match's own node about half the time.
    const used = nodes.slice(0, row.nodes ?? 1);
    tables.push(await seatTable(index % 2 ? used.toReversed() : used, row.hands, `${row.id} ${index}`));
  }
  const runs = tables.map(async (hands, index) => {
    await sleep((index * 2_000) / count);
    return runRaces(hands, Math.ceil(races / count));
  });
  return figuresOf((await Promise.all(runs)).flat());
}

function report(row: Row, figures: Figures): boolean {
  const shown = (name: keyof Figures): string => figures[name].toFixed(1);
  console.log(`\n${row.name}: ${figures.races} races`);
  console.log(`  last seat's share   ${shown('share')}% (by arrival ${shown('shareByArrival')}%)`);
  console.log(`  faster hand wins    ${shown('fasterWins')}% (by arrival ${shown('fasterWinsByArrival')}%)`);
  console.log(`  last seat's gain    ${shown('meanGainMs')} ms on average, ${shown('maxGainMs')} ms at most`);
  console.log(`  wait for the ruling ${shown('medianWaitMs')} ms at the median`);
  const verdicts = (row.targets ?? []).map(([name, min, max]) => {
    const met = figures[name] >= min && figures[name] <= max;
    console.log(`  ${met ? 'met   ' : 'MISSED'} ${name} ${min === -Infinity ? 'up' : min} to ${max}`);
    return met;
  });
  return verdicts.every(Boolean);
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      races: { type: 'string', default: '4000' },
      only: { type: 'string' },
      chart: { type: 'boolean' },
    },
  });
  const rows = ROWS.filter(({ id }) => values.only?.split(',').includes(id) ?? true);
  if (rows.length === 0) throw new Error(`--only takes any of ${ROWS.map(({ id }) => id).join(', ')}`);
  if (!(Number(values.races) >= 1)) throw new Error('--races takes a number');
  setTimeout(() => process.exit(2), GIVE_UP_MS).unref();

  const stores = await startThrowawayStores();
  const settings = { DATABASE_URL: stores.postgres.url, REDIS_URL: stores.redis.url, LOG_LEVEL: 'warn' };
  const results = [];
  try {
    for (const row of rows) {
      const nodes = await Promise.all(Array.from({ length: row.nodes ?? 1 }, () => startProcess(settings)));
      const figures = await measure(
        row,
        nodes.map(({ url }) => url),
        Number(values.races),
      );
      await Promise.all(nodes.map((node) => node.stop()));
      if (!report(row, figures)) process.exitCode = 1;
      if (row.hands.every(({ conduct }) => conduct === 'honest' || conduct === 'silent'))
        results.push({ name: row.name, figures });
    }
  } finally {
    await stores.stop();
  }
  if (values.chart) writeFileSync(packageFile('docs/img/fairness.svg'), chartOf(results));
}

main().then(
  () => process.exit(),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
