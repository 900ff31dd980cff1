import { durationMs } from '../../src/cli/mod/duration';

it.each([
  ['30min', 1_800_000],
  [' 1.5 Hours ', 5_400_000],
  ['7d', 604_800_000],
  ['1 week', 604_800_000],
])('reads %j as a duration', (text, ms) => expect(durationMs(text)).toBe(ms));

it.each([
  ['3m', 'minutes or months'],
  ['7', 'a unit'],
  ['0d', 'above zero'],
  ['2 fortnights', 'such as'],
])('says why %j is no duration', (text, why) => expect(() => durationMs(text)).toThrow(why));
