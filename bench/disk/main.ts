// The disk that a duel takes, in today's build and in the last release: `npm run bench:disk -- --help`.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Command } from 'commander';
import { query } from '../../harness/query';
import { buildRelease, LAST_RELEASE } from '../../harness/servers/last-release';
import { startThrowawayStores, type ThrowawayStores } from '../../src/embedded';
import { atExit, runBenchmark, verdict } from '../support/run';
import { sum } from '../support/stats';
import type { Job, Measured } from './duels';
import type { Sizes } from './sizes';

const AT_MOST = 0.6;

const TODAYS_FILES = [
  'harness/matches/archive',
  'harness/matches/simulation',
  'src/app',
  'src/core/fairness/shuffle',
  'src/infra/postgres/database',
  'src/infra/postgres/migrate',
  'src/infra/settings/settings',
  'src/live/log/log-store',
];

const RELEASED_FILES = [
  'test/support/archive',
  'test/support/simulation',
  'src/app',
  'src/fairness/shuffle',
  'src/platform/prisma/database',
  'src/platform/prisma/migrate',
  'src/platform/settings',
  'src/match-store/log/log-store',
];

const { quick } = new Command('npm run bench:disk --')
  .description("Compares the disk that a duel takes with the last release's, and exits with 1 on a miss.")
  .option('--quick', 'with 32 players instead of 100, which is less exact')
  .parse()
  .opts<{ quick?: boolean }>();

async function measure(
  { postgres, redis }: ThrowawayStores,
  name: string,
  folder: string,
  files: string[],
): Promise<Measured> {
  await query(postgres.url, `CREATE DATABASE ${name}`);
  const databaseUrl = new URL(`/${name}`, postgres.url).href;
  const players = quick ? 32 : 100;
  const job: Job = { folder, files, databaseUrl, redisUrl: redis.url, redisPrefix: name, players };
  const args = ['--no-build', join(__dirname, 'duels.ts'), JSON.stringify(job)];
  const child = fork(join(folder, 'scripts/run.js'), args, { cwd: folder });
  atExit(() => child.kill('SIGKILL'));
  const failed = once(child, 'close').then(() => Promise.reject(new Error(`The ${name} build stopped.`)));
  const [measured] = (await Promise.race([once(child, 'message'), failed])) as [Measured];
  return measured;
}

function printRow(...cells: (string | number)[]): void {
  const texts = cells.map((cell) =>
    typeof cell === 'number' ? Math.round(cell).toLocaleString('en') : cell,
  );
  console.log(`| ${texts.join(' | ')} |`);
}

function totalOf(sizes: Sizes): number {
  return sum(Object.values(sizes));
}

async function main(): Promise<number> {
  const release = await buildRelease();
  const stores = await startThrowawayStores({ onProgress: console.error });
  atExit(() => stores.stop());
  const [before, today] = await Promise.all([
    measure(stores, 'released', release, RELEASED_FILES),
    measure(stores, 'current', join(__dirname, '../..'), TODAYS_FILES),
  ]);

  printRow('Bytes a duel', LAST_RELEASE.version, 'Today', 'Times', 'At most');
  printRow('---', '---', '---', '---', '---');
  for (const name of Object.keys({ ...before.growth, ...today.growth }).sort()) {
    const sizes = [before.growth[name] ?? 0, today.growth[name] ?? 0];
    if (sizes.some((bytes) => Math.abs(bytes) >= 20)) printRow(name, ...sizes, '', '');
  }
  const compare = (name: string, kind: 'growth' | 'compacted', bar = ''): number => {
    const [then, now] = [totalOf(before[kind]), totalOf(today[kind])];
    printRow(name, then, now, (now / then).toFixed(2), bar);
    return now / then;
  };
  const ratio = compare('**In all**', 'growth', String(AT_MOST));
  compare('After `VACUUM FULL`, first matches included', 'compacted');
  printRow('Cards laid', before.cards, today.cards, '', '');
  return verdict(ratio <= AT_MOST ? 0 : 1);
}

runBenchmark(main, 30);
