import type { ContestantName } from './contestants/contestant';
import type { Figures } from './figures';
import { isSaturated, type Result, type Row, rowOf } from './result';

/** What "no higher, within noise" allows. */
const NOISE = 1.1;

const MAX_BYTES = 250;

export interface Verdict {
  target: string;
  limit: number;
  /** A ratio, but for the bytes. */
  figure: number | null;
  verdict: string;
}

function judge(
  target: string,
  figure: keyof Figures,
  ours: Row | undefined,
  other: Row | undefined,
  limit: number,
): Verdict {
  const [over, under] = [ours?.median[figure], other?.median[figure]];
  if (over === undefined || under === undefined || under <= 0)
    return { target, limit, figure: null, verdict: 'not measured' };
  const ratio = over / under;
  // A server that drops load does less work, and does it in larger batches.
  const behind = [ours, other].flatMap((row) => (row && isSaturated(row.median) ? row.contestant : []));
  const caveat = behind.length > 0 ? ` (saturated: ${[...new Set(behind)].join(', ')})` : '';
  return { target, limit, figure: ratio, verdict: (ratio <= limit ? 'met' : 'MISSED') + caveat };
}

/** Ratios of medians, at the greatest number of tables. */
export function verdictsOn(result: Result): Verdict[] {
  const [fewest, most] = [Math.min(...result.options.tables), Math.max(...result.options.tables)];
  const plays = (contestant: ContestantName): Row | undefined => rowOf(result, 'plays', most, contestant);
  const own = (name: string): Row | undefined => rowOf(result, name, null, 'rottesmell');
  const ours = plays('rottesmell');
  const small = fewest < most ? rowOf(result, 'plays', fewest, 'rottesmell') : undefined;
  const bytes = plays('compact')?.median.bytes;
  return [
    {
      target: 'Bytes a play, compact',
      limit: MAX_BYTES,
      figure: bytes ?? null,
      verdict: bytes === undefined ? 'not measured' : bytes <= MAX_BYTES ? 'met' : 'MISSED',
    },
    judge('CPU a play, compact, against Colyseus', 'cpuUs', plays('compact'), plays('colyseus'), 1.2),
    judge('CPU a play, JSON, against the last release', 'cpuUs', ours, plays('release'), 1),
    judge('CPU a play, against boardgame.io', 'cpuUs', ours, plays('boardgame'), 1 / 3),
    judge(`CPU a play, against ${small ? fewest : 'fewer'} tables`, 'cpuUs', ours, small, NOISE),
    judge('CPU a play, card 10,000 against card 100', 'cpuUs', own('card-10000'), own('card-100'), NOISE),
    judge('p99 with endings and an export, against quiet', 'p99Ms', own('churn-busy'), own('churn-quiet'), 2),
  ];
}
