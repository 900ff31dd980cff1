import { tableOf } from '../cost/report';
import { sum } from '../support/stats';
import { SEATS } from './party';
import { type Round, type Step, STEPS } from './round';
import { PARTS } from './side';

interface Row {
  title: string;
  /** How often it takes each step. */
  steps: Partial<Record<Step, number>>;
  atMost?: number;
}

const SIGNED_IN = { guest: SEATS, socket: SEATS, deal: 1 };
const STEP_TARGETS: Partial<Record<Step, number>> = { archiving: 1, replay: 0.5 };
const ROWS: Row[] = [
  ...Object.entries(STEPS).map(([step, title]) => ({
    title,
    steps: { [step]: 1 },
    atMost: STEP_TARGETS[step as Step],
  })),
  { title: 'four to the deal, by queue', steps: { ...SIGNED_IN, ticket: SEATS, seating: 1 }, atMost: 0.5 },
  {
    title: 'four to the deal, by lobby',
    steps: { ...SIGNED_IN, create: 1, join: SEATS - 1, start: 1 },
    atMost: 0.5,
  },
];

/** The mean over these rounds, for each of `PARTS`. Rounds are of one size. */
function partsOf({ steps }: Row, rounds: Round[], side: number): number[] {
  return PARTS.map((part) => {
    const costs = rounds.flatMap((round) =>
      Object.entries(steps).map(([step, times]) => {
        const { count = NaN, cpuMs = [] } = round[step as Step] ?? {};
        return (times * (cpuMs[side]?.[part] ?? NaN)) / count;
      }),
    );
    return sum(costs) / rounds.length;
  });
}

function ratioOf(row: Row, rounds: Round[]): number {
  return sum(partsOf(row, rounds, 0)) / sum(partsOf(row, rounds, 1));
}

function describe(parts: number[]): string {
  return `${sum(parts).toFixed(2)} (${parts.map((ms) => ms.toFixed(1)).join(' + ')})`;
}

export function report(rounds: Round[], titles: string[]): { text: string; met: boolean } {
  const isMet = (row: Row): boolean => ratioOf(row, rounds) <= (row.atMost ?? Infinity);
  const lines = ROWS.map((row) => {
    const ratios = rounds.map((round) => ratioOf(row, [round]));
    return [
      row.title,
      ...titles.map((_, side) => describe(partsOf(row, rounds, side))),
      ratioOf(row, rounds).toFixed(2),
      `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
      row.atMost === undefined ? '' : `${row.atMost}: ${isMet(row) ? 'met' : 'MISSED'}`,
    ];
  });
  const table = tableOf([['step', ...titles, 'ratio', 'by round', 'at most'], ...lines], [0, 5]);
  return { text: `CPU in ms (node + PostgreSQL + Redis)\n\n${table}`, met: ROWS.every(isMet) };
}
