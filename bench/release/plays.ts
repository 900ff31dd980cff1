import { setTimeout as sleep } from 'node:timers/promises';
import type { Figures } from '../cost/figures';
import { isSaturated } from '../cost/result';
import { finishSetUp, PLAYS_A_SECOND } from '../cost/scenarios';
import type { Table } from '../cost/table';
import type { Trial } from '../cost/trial';
import { rotated } from '../support/stats';
import type { Comparison } from './report';

const SETTLE_SECONDS = 2;

interface Stage {
  /** Of each build. */
  tables: number;
  /**
   * CPU is compared with both builds on one core at once, since one after the other they meet different noise.
   * Latency needs the core to itself, so for that they take turns.
   */
  together: boolean;
  /** Of each round. */
  seconds: number;
  atMost?: number;
}

/** Tables are only ever added, so the smallest comes first. */
export const STAGES: readonly Stage[] = [
  { tables: 200, together: false, seconds: 3, atMost: 0.5 },
  { tables: 200, together: true, seconds: 5 },
  { tables: 1_000, together: true, seconds: 20, atMost: 1 },
  { tables: 2_000, together: false, seconds: 6, atMost: 0.5 },
];

/** The most cards that a table lays under load. */
export function cardsNeeded(rounds: number): number {
  return STAGES.reduce(
    (cards, { seconds }) => cards + PLAYS_A_SECOND * rounds * (seconds + SETTLE_SECONDS + 1),
    0,
  );
}

interface Side {
  trial: Trial;
  tables: Table[];
  rounds: Figures[];
}

async function measure(playing: Side[], all: Side[], { tables, seconds }: Stage): Promise<void> {
  const offered = tables * PLAYS_A_SECOND;
  for (const side of all) side.trial.pin(playing.includes(side) ? 'server' : 'generator');
  for (const side of playing) side.trial.offer(side.tables, offered);
  await sleep(SETTLE_SECONDS * 1000);
  await Promise.all(
    playing.map(async ({ trial, rounds }) =>
      rounds.push({ offered, ...(await trial.measure(() => sleep(seconds * 1000))) }),
    ),
  );
  for (const { trial } of playing) trial.stopLoad();
}

function comparisonsOf({ tables, together, atMost }: Stage, sides: Side[]): Comparison[] {
  const saturated = sides.some(({ rounds }) => rounds.some(isSaturated));
  const load = `${tables.toLocaleString('en-US')} tables${together ? ' each, on one core' : ''}`;
  const row = (title: string, figure: keyof Figures, limit?: number): Comparison => ({
    title,
    values: sides.map(({ rounds }) => rounds.map((figures) => figures[figure] ?? NaN)),
    atMost: limit,
    saturated,
  });
  if (!together)
    return [row(`p50 at ${load}, ms`, 'p50Ms', atMost), row('  p99', 'p99Ms'), row('  CPU, µs', 'cpuUs')];
  return [
    row(`CPU a play at ${load}, µs`, 'cpuUs', atMost),
    row('  node', 'serverUs'),
    row('  Redis', 'redisUs'),
    row('  PostgreSQL', 'postgresUs'),
  ];
}

/** Takes one running node of each build through these stages. */
export async function comparePlays(
  trials: Trial[],
  stages: readonly Stage[],
  rounds: number,
): Promise<Comparison[]> {
  const sides = trials.map((trial): Side => ({ trial, tables: [], rounds: [] }));
  const comparisons: Comparison[] = [];
  await Promise.all(trials.map((trial) => trial.warmUp()));
  for (const stage of stages) {
    console.error(`${stage.tables} tables, ${stage.together ? 'together' : 'in turn'}...`);
    for (const trial of trials) trial.pin('anywhere');
    await Promise.all(
      sides.map(async (side) => {
        side.rounds = [];
        if (side.tables.length === stage.tables) return;
        side.tables.push(...(await side.trial.openTables(stage.tables - side.tables.length)));
        await finishSetUp(side.trial, side.tables);
      }),
    );
    for (let round = 0; round < rounds; round++) {
      const order = rotated(sides, round);
      for (const playing of stage.together ? [order] : order.map((side) => [side]))
        await measure(playing, sides, stage);
    }
    comparisons.push(...comparisonsOf(stage, sides));
  }
  return comparisons;
}
