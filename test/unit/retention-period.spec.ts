import { loadSettings } from '../../src/infra/settings/settings';

const DAY_MS = 86_400_000;
const daysOf = (value?: string) => {
  const { retainMatchesMs } = loadSettings({ RETAIN_MATCHES: value });
  return retainMatchesMs && retainMatchesMs / DAY_MS;
};

it.each([
  [undefined, null],
  ['', null],
  ['For ever', null],
  ['off', null],
  ['365d', 365],
  [' 365 Days ', 365],
  ['90m', 1 / 16],
  ['5s', 5 / 86_400],
  ['1min', 1 / 1440],
  ['1d 12h', 1.5],
  ['1h30m', 1 / 16],
  ['2w', 14],
  ['6 months', 186],
  ['1.5y', 549],
])('RETAIN_MATCHES=%s is %s days', (value, days) => expect(daysOf(value)).toBe(days));

it.each(['1m', '12 m', '60m', '90M', '1y6m', '1y 6M'])('refuses %s, which may mean months', (value) =>
  expect(() => daysOf(value)).toThrow(/^RETAIN_MATCHES must be \S+min for minutes or \S+mo for months/),
);

it.each(['365', '0', '0d', '-5d', '0.5s', '1,5y', '1.000d', '5d5', 'P1Y', 'year', '101y'])(
  'refuses %s',
  (value) => expect(() => daysOf(value)).toThrow(/^RETAIN_MATCHES must be "forever", or a duration/),
);
