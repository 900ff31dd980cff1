import { CONTESTANTS } from './contestants/contestant';
import type { Figures } from './figures';
import { isSaturated, type Result, type Row } from './result';
import { verdictsOn } from './targets';

type Columns = Partial<Record<keyof Figures, string>>;

const COST: Columns = {
  cpuUs: 'CPU µs',
  serverUs: 'server',
  redisUs: 'Redis',
  postgresUs: 'PG',
  closingUs: 'last GC',
  p50Ms: 'p50 ms',
  p99Ms: 'p99 ms',
  bytes: 'bytes',
};
const MATCH: Columns = {
  matchMs: 'CPU ms',
  matchServerMs: 'server',
  matchRedisMs: 'Redis',
  matchPostgresMs: 'PG',
  matchCards: 'cards',
  storedKb: 'stored KB',
  walKb: 'WAL KB',
};
const MEMORY: Columns = {
  idleMb: 'idle process, MB',
  memoryKb: 'RSS KB',
  serverKb: 'server',
  redisKb: 'Redis',
  restKb: 'RSS after GC',
  heapKb: 'heap after GC',
  cards: 'cards laid',
};
const LOAD: Columns = {
  offered: 'offered/s',
  achieved: 'achieved/s',
  serverLoad: 'server %',
  generatorLoad: 'generator %',
  lagP99Ms: 'its lag p99 ms',
  othersLoad: 'others %',
};

export function rounded(value: number | undefined): string {
  if (value === undefined) return '';
  const digits = Math.abs(value) < 10 ? 1 : 0;
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** A Markdown table. The columns in `words` are aligned left, and the rest right. */
export function tableOf(rows: string[][], words: number[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(3, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (words.includes(column) ? '-' : ':'));
  const padded = (cell: string, column: number): string =>
    cell[words.includes(column) ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map(padded).join(' | ')} |`)
    .join('\n');
}

function rangeOf({ repeats }: Row, figure: keyof Figures): string {
  const values = repeats.flatMap((figures) => figures[figure] ?? []);
  return values.length > 1 ? `${rounded(Math.min(...values))} to ${rounded(Math.max(...values))}` : '';
}

function section(result: Result, title: string, columns: Columns, ranges: (keyof Figures)[]): string {
  const figures = Object.keys(columns) as (keyof Figures)[];
  const names = result.rows.map(({ name }) => name);
  const ranged = result.rows.some(({ repeats }) => repeats.length > 1) ? ranges : [];
  const rows = result.rows
    .filter((row) => figures.some((figure) => figure in row.median))
    .sort(
      (a, b) =>
        names.indexOf(a.name) - names.indexOf(b.name) ||
        a.tables - b.tables ||
        CONTESTANTS.indexOf(a.contestant) - CONTESTANTS.indexOf(b.contestant),
    )
    .map((row) => [
      row.name,
      String(row.tables),
      result.titles[row.contestant] + (isSaturated(row.median) ? ' (saturated)' : ''),
      ...figures.map((figure) => rounded(row.median[figure])),
      ...ranged.map((figure) => rangeOf(row, figure)),
    ]);
  const head = [
    'scenario',
    'tables',
    'contestant',
    ...Object.values(columns),
    ...ranged.map((figure) => `${columns[figure]}, range`),
  ];
  return rows.length > 0 ? `${title}\n\n${tableOf([head, ...rows], [0, 2])}` : '';
}

function warningsOn({ rows, failures, options }: Result): string[] {
  const inAny = (test: (figures: Figures) => boolean): boolean =>
    rows.some(({ repeats }) => repeats.some(test));
  return [
    ...(inAny(({ othersLoad = 0 }) => othersLoad > 20)
      ? ['Other programs took over 20% of a core in some trials: repeat on a quiet machine.']
      : []),
    ...(inAny(({ generatorLoad = 0, offered = 0 }) => offered > 0 && generatorLoad > 85)
      ? ['The generator was near its limit in some trials, and added to their latency.']
      : []),
    ...(options.profile ? ['The profiler slowed our server: do not quote these figures.'] : []),
    ...failures.map((failure) => `FAILED ${failure}`),
  ];
}

export function reportOn(result: Result): string {
  const busy = result.rows.find(({ name }) => name === 'churn-busy')?.median;
  const verdicts = verdictsOn(result)
    .filter(({ figure }) => figure !== null)
    .map(({ target, limit, figure, verdict }) => [
      target,
      limit.toFixed(2),
      figure?.toFixed(2) ?? '',
      verdict,
    ]);
  return [
    `${result.machine}. Medians of ${result.options.repeats}.`,
    section(result, 'A play, from its command to its last reader', COST, ['cpuUs', 'p99Ms']),
    section(result, 'A match, from its first request to its archive', MATCH, ['matchMs']),
    section(result, 'A table, in KB over the idle process', MEMORY, ['memoryKb']),
    section(result, 'The load, in plays and in percent of one core', LOAD, []),
    busy &&
      `In churn-busy ${rounded(busy.endedASecond)} matches a second ended, and the export sent ${rounded(busy.exportKbASecond)} KB of gzip a second.`,
    `Targets, at ${Math.max(...result.options.tables)} tables\n\n${tableOf([['target', 'at most', 'figure', 'verdict'], ...verdicts], [0, 3])}`,
    ...warningsOn(result),
  ]
    .filter(Boolean)
    .join('\n\n');
}
