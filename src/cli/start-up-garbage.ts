import { Session } from 'node:inspector/promises';

/**
 * Loading and wiring the modules grows V8's young generation to its full size and leaves garbage in the old one:
 * some 70 MB, which a node with little to do would keep. Unlike `gc()`, this call also gives the pages back.
 */
export async function collectStartUpGarbage(): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // Disconnecting from inside the inspector's own callback deadlocks it.
  setImmediate(() => session.disconnect());
}
