import { setTimeout as sleep } from 'node:timers/promises';
import { CONTESTANTS, type ContestantName } from './contestants/contestant';
import { ENDINGS_A_SECOND, endingsNeeded, prepareEndings } from './endings';
import type { Figures } from './figures';
import { inParallel } from '../support/parallel';
import { memoryAtRest, memoryOver, resident } from './memory';
import { endlessScript } from './script';
import { medians } from '../support/stats';
import type { Table } from './table';
import type { Trial } from './trial';
import { WHOLE, wholeMatches } from './whole-matches';

export const PLAYS_A_SECOND = 2;

/** Under load, before anything counts: the warm-up pings end, and the compiler catches up. */
export const SETTLE_SECONDS = 3;

const RECOMPILE = { plays: 4_000, cards: 40 };
const SPECTATORS = { count: 1_000, playsASecond: 10 };
const LONG = { tables: 6, early: 100, late: 10_000, cards: 500, rounds: 5 };

export interface Scenario {
  about: string;
  contestants: readonly ContestantName[];
  /** Run at every number of tables, at the greatest only, or with a number of its own. */
  tables: 'each' | 'most' | number;
  nodes?: number;
  /** How long it is measured, if not briefly. */
  seconds?(tables: number): number | undefined;
  /** Ordinary tables that it needs besides. */
  extraTables?(seconds: number): number;
  extraSockets?: number;
  /** Gives one row of figures or more, each under its name. */
  run(trial: Trial, tables: number, seconds: number): Promise<Record<string, Figures>>;
}

/** Leaves the server idle, with nothing left to do for the set-up. */
export async function finishSetUp(trial: Trial, tables: Table[]): Promise<void> {
  // Otherwise collecting the set-up's garbage would count towards the plays.
  await trial.compactAndCollect();
  // A collection can discard compiled code, and a light load would take long to have it compiled again.
  const cards = Math.min(RECOMPILE.cards, Math.ceil(RECOMPILE.plays / tables.length));
  await inParallel(tables.length, async (index) => tables[index]?.playTo(cards));
}

async function startLoad(trial: Trial, tables: Table[], offered: number): Promise<void> {
  await finishSetUp(trial, tables);
  trial.pin();
  trial.offer(tables, offered);
  await sleep(SETTLE_SECONDS * 1000);
}

/** Starts the load, and returns the function that measures it. */
async function underLoad(
  trial: Trial,
  tables: Table[],
  offered: number,
  seconds: number,
): Promise<() => Promise<Figures>> {
  await startLoad(trial, tables, offered);
  return async () => ({ offered, ...(await trial.measure(() => sleep(seconds * 1000))) });
}

/**
 * No server may leave work for after the measurement. So Redis rewrites its append-only file halfway through,
 * and a full garbage collection at the end counts towards the CPU.
 */
function steady(name: string, slaps = false): Scenario['run'] {
  return async (trial, count, seconds) => {
    const idle = await memoryAtRest(trial.deployment);
    const tables = await trial.openTables(count, slaps);
    const { deployment } = trial;
    const offered = count * PLAYS_A_SECOND;
    await startLoad(trial, tables, offered);
    let loaded = resident(deployment);
    const figures = await trial.measure(
      () => Promise.all([sleep(seconds * 1000), sleep(seconds * 500).then(() => deployment.compact?.())]),
      () => {
        trial.stopLoad();
        loaded = resident(deployment);
        return trial.collectGarbage();
      },
    );
    return { [name]: { offered, ...figures, ...(await memoryOver(idle, loaded, deployment, tables)) } };
  };
}

const spectators: Scenario['run'] = async (trial, _count, seconds) => {
  const { count, playsASecond } = SPECTATORS;
  const table = await trial.openTable(endlessScript(playsASecond * (seconds + 60)), { spectators: count });
  const measure = await underLoad(trial, [table], playsASecond, seconds);
  return { spectators: await measure() };
};

/** Young matches and old ones take turns in one process, each played as fast as it goes. */
const long: Scenario['run'] = async (trial, count) => {
  const { early, late, cards, rounds } = LONG;
  const script = endlessScript(late + cards * rounds);
  const advance = (tables: Table[], by: number): Promise<unknown> =>
    Promise.all(tables.map((table) => table.playTo(table.cardsLaid + by)));
  const openAt = async (card: number): Promise<Table[]> => {
    const tables = await Promise.all(Array.from({ length: count }, () => trial.openTable(script)));
    await advance(tables, card);
    return tables;
  };
  const young: Table[][] = [];
  while (young.length < rounds) young.push(await openAt(early));
  const old = await openAt(late);
  trial.pin();
  const figures = { early: [] as Figures[], late: [] as Figures[] };
  for (const tables of young) {
    figures.early.push(await trial.measure(() => advance(tables, cards)));
    figures.late.push(await trial.measure(() => advance(old, cards)));
  }
  return { 'card-100': medians(figures.early), 'card-10000': medians(figures.late) };
};

const churn: Scenario['run'] = async (trial, count, seconds) => {
  const startEndings = await prepareEndings(trial, seconds);
  const measure = await underLoad(trial, await trial.openTables(count), count * PLAYS_A_SECOND, seconds);
  const quiet = await measure();
  // Or the second measurement alone would pay for the garbage of both.
  await trial.compactAndCollect();
  await sleep(SETTLE_SECONDS * 1000);
  const rates = await startEndings();
  return { 'churn-quiet': quiet, 'churn-busy': { ...(await measure()), ...rates() } };
};

export const SCENARIOS = {
  plays: {
    about: `four-seat tables at ${PLAYS_A_SECOND} plays a second each`,
    contestants: CONTESTANTS,
    tables: 'each',
    seconds: (tables) => (tables >= 1_000 ? 15 : undefined),
    run: steady('plays'),
  },
  matches: {
    about: `whole matches from the first request to the archive, ${WHOLE.atOnce} at a time and at full speed`,
    contestants: ['rottesmell', 'colyseus'],
    tables: WHOLE.atOnce,
    run: wholeMatches,
  },
  slaps: {
    about: 'the same, and one seat wins each combination while another slaps late',
    contestants: ['compact', 'rottesmell', 'colyseus'],
    tables: 'most',
    run: steady('slaps', true),
  },
  nodes: {
    about: 'two nodes on the one core, with two seats of every table on each',
    contestants: ['rottesmell'],
    tables: 'most',
    nodes: 2,
    run: steady('nodes'),
  },
  spectators: {
    about: `${SPECTATORS.count} spectators of one match, at ${SPECTATORS.playsASecond} plays a second`,
    contestants: ['compact', 'rottesmell', 'colyseus'],
    tables: 1,
    extraSockets: SPECTATORS.count,
    run: spectators,
  },
  long: {
    about: `${LONG.cards} cards from card ${LONG.early}, against as many past card ${LONG.late}`,
    contestants: ['rottesmell'],
    tables: LONG.tables,
    run: long,
  },
  churn: {
    about: `quiet, and then while ${ENDINGS_A_SECOND} other matches a second end and an export runs`,
    contestants: ['rottesmell'],
    tables: 'most',
    extraTables: endingsNeeded,
    run: churn,
  },
} satisfies Record<string, Scenario>;

export type ScenarioName = keyof typeof SCENARIOS;
