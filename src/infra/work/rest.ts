import { performance } from 'node:perf_hooks';

const LONGEST_MS = 1_000;

/**
 * For requests that wait in a queue. Call it when one begins, and the result when it has ended. That gives the time
 * to rest before the next: twice as long as the event loop was at work. So the queue takes a third of a node at
 * most, on any machine, and time spent waiting for a store costs it nothing.
 */
export function measureRest(): () => number {
  const before = performance.eventLoopUtilization();
  return () => Math.min(LONGEST_MS, 2 * performance.eventLoopUtilization(before).active);
}

/**
 * For a backlog that no request waits for. Call it when a piece begins, and await the result when it has ended. That
 * waits until the event loop has been idle for three times as long as the piece took, in the stores too. So a backlog
 * takes a quarter of the node's spare time, and still moves on a node that has none.
 */
export function beginPiece(): () => Promise<void> {
  const beganAt = performance.now();
  return async () => {
    const [endedAt, before] = [performance.now(), performance.eventLoopUtilization()];
    const leftMs = (): number =>
      Math.min(
        3 * (endedAt - beganAt) - performance.eventLoopUtilization(before).idle,
        endedAt + LONGEST_MS - performance.now(),
      );
    for (let ms = leftMs(); ms >= 1; ms = leftMs()) await new Promise((resume) => setTimeout(resume, ms));
  };
}
