import { performance } from 'node:perf_hooks';

const LONGEST_MS = 1_000;

/**
 * Call it when a piece of somebody's backlog begins, and the result when it has ended. That gives the time to rest
 * before their next: twice as long as the event loop was at work. So a backlog takes a third of a node at most, on
 * any machine, and time spent waiting for a store costs it nothing.
 */
export function measureRest(): () => number {
  const before = performance.eventLoopUtilization();
  return () => Math.min(LONGEST_MS, 2 * performance.eventLoopUtilization(before).active);
}
