import 'reflect-metadata';
import { type RebuildProgress, rebuildStats } from '../features/stats';
import type { Flags } from './flags';
import { withDatabase } from './stores';

const BAR_WIDTH = 30;

/** A terminal gets one line that is redrawn; a log gets a line at each tenth. */
export function progressBar(
  out: { isTTY?: boolean; write(text: string): unknown },
  unit = 'seats',
): RebuildProgress {
  const stepPercent = out.isTTY ? 1 : 10;
  let drawn = -1;
  return (done, total) => {
    const percent = total === 0 ? 100 : Math.floor((done / total) * 100);
    const step = Math.floor(percent / stepPercent);
    if (step <= drawn) return;
    drawn = step;
    const bar = '#'.repeat(Math.floor((percent / 100) * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const line = `[${bar}] ${String(percent).padStart(3)}%  ${done} of ${total} ${unit}`;
    out.write(out.isTTY ? `\r${line}${percent === 100 ? '\n' : ''}` : `${line}\n`);
  };
}

/** `rottesmell rebuild-stats`. Returns the exit code. */
export async function rebuild(flags: Flags): Promise<number> {
  const { players, unreadable } = await withDatabase(flags, (database) =>
    rebuildStats(database, progressBar(process.stderr)),
  );
  console.log(`Rebuilt the stats of ${players} player${players === 1 ? '' : 's'}.`);
  for (const matchId of unreadable) {
    console.error(`The replay of ${matchId} cannot be read, so its players keep the stats that they had.`);
  }
  return unreadable.length === 0 ? 0 : 1;
}
