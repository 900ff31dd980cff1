import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Matcher } from './formats/swiss-draw';

/** A field up to this size is matched in less time than a thread takes to start. */
export const SMALL_FIELD = 32;

const blossom = createRequire(__filename)('edmonds-blossom-fixed') as (
  edges: number[][],
  largest: true,
) => number[];

export const matchOnThisThread: Matcher = async (flat) => {
  await nextTurn();
  return blossom(
    Array.from({ length: flat.length / 3 }, (_, edge) => [...flat.subarray(3 * edge, 3 * edge + 3)]),
    true,
  );
};

/** Given as text, so that it runs the same from the build and from the TypeScript sources. */
const PROGRAM = `
  const { parentPort, workerData: library } = require('node:worker_threads');
  const blossom = require(library);
  parentPort.on('message', (flat) => {
    const edges = Array.from({ length: flat.length / 3 }, (_, edge) => [...flat.subarray(3 * edge, 3 * edge + 3)]);
    parentPort.postMessage(blossom(edges, true));
  });`;

/** Runs the graph matching of a Swiss draw on a worker thread, as a large field would block the event loop for a second. */
export async function withSwissDrawThread<Result>(
  work: (match: Matcher) => Promise<Result>,
): Promise<Result> {
  const workerData = require.resolve('edmonds-blossom-fixed');
  const worker = new Worker(PROGRAM, { eval: true, workerData, execArgv: [] });
  try {
    return await work(async (edges) => {
      worker.postMessage(edges);
      const [mates] = (await once(worker, 'message')) as [number[]];
      return mates;
    });
  } finally {
    await worker.terminate();
  }
}
