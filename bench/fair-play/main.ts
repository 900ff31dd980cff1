// Measures what stalling, boosting, delayed pongs and scripts gain, and whether honest players suffer.
//
//   npm run bench:fair-play -- [reactions.csv] [--only stalling,boosting,ratings,people,scripts,proxy] [--races 3200]
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startThrowawayStores, type ThrowawayStores } from '../../src/embedded';
import { measureBoosting } from './boosting';
import { measurePeople, measureScripts } from './detection';
import { measureHonestRatings } from './honest-ratings';
import { measureProxy } from './proxy';
import { readPresses } from './reactions-file';
import { measureStalling } from './stalling';

const PARTS = ['stalling', 'boosting', 'ratings', 'people', 'scripts', 'proxy'] as const;

async function withStores(work: (stores: ThrowawayStores) => Promise<string[]>): Promise<string[]> {
  const stores = await startThrowawayStores();
  return work(stores).finally(() => stores.stop());
}

async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string' }, races: { type: 'string', default: '3200' } },
  });
  const wanted = values.only?.split(',').map((part) => part.trim().toLowerCase());
  if (wanted?.some((name) => !PARTS.some((part) => part === name)))
    throw new Error(`--only takes any of ${PARTS.join(', ')}`);
  const races = Number(values.races);
  if (!(races >= 1)) throw new Error('--races takes a number');
  const [file] = positionals;
  // npm runs a script in the package's folder, wherever it was typed.
  const people = file && readPresses(readFileSync(resolve(process.env.INIT_CWD ?? '', file), 'utf8'));

  const measures: Record<(typeof PARTS)[number], () => string[] | Promise<string[]>> = {
    stalling: measureStalling,
    boosting: () => withStores(measureBoosting),
    ratings: measureHonestRatings,
    people: () =>
      people
        ? measurePeople(people)
        : ['People were not measured: name a file of reactions, as docs/fair-play.md describes.'],
    scripts: measureScripts,
    proxy: () => withStores((stores) => measureProxy(stores, races)),
  };
  const missed: string[] = [];
  for (const part of PARTS.filter((name) => wanted?.includes(name) ?? true)) {
    console.log(`\n## ${part}\n`);
    missed.push(...(await measures[part]()));
  }
  console.log(missed.length === 0 ? '\nEvery target is met.' : `\nMISSED\n${missed.join('\n')}`);
  return missed.length === 0;
}

main().then(
  (met) => process.exit(met ? 0 : 1),
  (error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  },
);
