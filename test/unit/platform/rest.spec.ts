import { performance } from 'node:perf_hooks';
import { beginPiece } from '../../../src/infra/work/rest';

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});

it.each([
  { pieceMs: 20, idle: 1, restMs: 60 },
  { pieceMs: 20, idle: 0.5, restMs: 120 },
  { pieceMs: 20, idle: 0, restMs: 1_000 },
  { pieceMs: 5_000, idle: 1, restMs: 1_000 },
])(
  'rests $restMs ms after $pieceMs ms of a backlog, if the event loop is idle for $idle of the time',
  async ({ pieceMs, idle, restMs }) => {
    jest.spyOn(performance, 'now').mockImplementation(() => Date.now());
    const loop = (before?: { idle: number }) => ({ idle: Date.now() * idle - (before?.idle ?? 0) });
    jest.spyOn(performance, 'eventLoopUtilization').mockImplementation(loop as never);
    const rest = beginPiece();
    jest.advanceTimersByTime(pieceMs);
    const rested = rest().then(() => Date.now() - pieceMs);
    await jest.runAllTimersAsync();
    expect(Math.abs((await rested) - restMs)).toBeLessThanOrEqual(2);
  },
);
