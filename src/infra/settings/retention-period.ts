const [SECOND, MINUTE, HOUR, DAY] = [1_000, 60_000, 3_600_000, 86_400_000];

/** Months and years count as their longest, so that nothing goes sooner than was meant. */
const UNITS: readonly [spelling: RegExp, ms: number][] = [
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(d|days?)$/, DAY],
  [/^(w|wks?|weeks?)$/, 7 * DAY],
  [/^(mos?|months?)$/, 31 * DAY],
  [/^(y|yrs?|years?)$/, 366 * DAY],
];

const MAX_MS = 100 * 366 * DAY;

/** A lone `m` is taken for minutes only above this. Up to five years, somebody may well mean months. */
const MOST_MONTHS = 60;

/** At most two decimals, since `1.000d` is a thousand days in much of the world. */
const PART = /(\d+(?:\.\d{1,2})?) *([a-z]+) */gi;

/** Milliseconds, null for no limit, or else what the text must be instead. */
export function parseRetentionPeriod(text: string): number | null | { mustBe: string } {
  if (/^(for ?ever|off)$/i.test(text)) return null;
  const parts = [...text.matchAll(PART)].map(([, count = '', unit = '']) => ({ count, unit }));
  const unclear = parts.find(({ count, unit }, index) => {
    const followsHours = /^h/i.test(parts[index - 1]?.unit ?? '');
    return !followsHours && (unit === 'M' || (unit === 'm' && Number(count) <= MOST_MONTHS));
  });
  if (unclear) return { mustBe: `${unclear.count}min for minutes or ${unclear.count}mo for months` };
  const ms = parts.reduce((sum, part) => {
    const unitMs = UNITS.find(([spelling]) => spelling.test(part.unit.toLowerCase()))?.[1] ?? NaN;
    return sum + Number(part.count) * unitMs;
  }, 0);
  if (text.replace(PART, '') !== '' || !(ms >= SECOND && ms <= MAX_MS))
    return { mustBe: '"forever", or a duration from 1s to 100y, such as 365d, 6mo or 12h' };
  return Math.round(ms);
}
