import { InvalidArgumentError } from 'commander';

const UNITS: readonly [RegExp, number][] = [
  [/^(min|mins|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
  [/^(w|weeks?)$/, 7 * 86_400_000],
];

/** The milliseconds in "7d" or "1.5 hours". */
export function durationMs(text: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?)\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  if (unit === 'm') throw new InvalidArgumentError('"m" could be minutes or months. Write 30min, or 30d.');
  const ms = Math.round(Number(count) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? NaN));
  if (ms > 0) return ms;
  throw new InvalidArgumentError('It must be a number above zero and a unit, such as 30min, 12h, 7d or 2w.');
}
