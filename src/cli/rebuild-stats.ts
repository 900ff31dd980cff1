import 'reflect-metadata';
import { rebuildStats } from '../features/stats';
import type { Flags } from './flags';
import { progressBar } from './progress-bar';
import { withDatabase } from './stores';

/** `rottesmell rebuild-stats`. Returns the exit code. */
export async function rebuild(flags: Flags): Promise<number> {
  const { players, unreadable } = await withDatabase(flags, (database) =>
    rebuildStats(database, progressBar(process.stderr, 'seats')),
  );
  console.log(`Rebuilt the stats of ${players} player${players === 1 ? '' : 's'}.`);
  for (const matchId of unreadable) {
    console.error(`The replay of ${matchId} cannot be read, so its players keep the stats that they had.`);
  }
  return unreadable.length === 0 ? 0 : 1;
}
