import { FlushTimer } from '../../../src/live/log/flush-timer';

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

/** Schedules a flush of each of these sizes, and gives the times at which they leave. */
function flushTimes(timer: FlushTimer, ...sizes: number[]) {
  const times: number[] = [];
  for (const size of sizes) timer.schedule(() => (times.push(Date.now()), size));
  jest.runAllTimers();
  return times;
}

it('never keeps a lone match waiting', () => {
  const timer = new FlushTimer();
  expect([1, 1, 1].flatMap((size) => flushTimes(timer, size))).toEqual([0, 0, 0]);
});

it('gathers while several matches are served, and no longer', () => {
  const timer = new FlushTimer();
  expect(flushTimes(timer, 3)).toEqual([0]);
  expect(flushTimes(timer, 1, 1)).toEqual([5, 5]);
  expect(flushTimes(timer, 1)).toEqual([10]);
  expect(flushTimes(timer, 1)).toEqual([10]);
});

it('does not wait after a pause', () => {
  const timer = new FlushTimer();
  flushTimes(timer, 3);
  jest.advanceTimersByTime(100);
  expect(flushTimes(timer, 3)).toEqual([100]);
});
