import { monitorEventLoopDelay } from 'node:perf_hooks';
import { RatingCorrections } from '../../src/features/stats';
import { Database } from '../../src/infra/postgres/database';
import { REGULAR } from './seed';
import type { Site } from './site';

const VOIDS = 21;

export interface VoidTimes {
  opponents: number;
  medianMs: number;
  /** The longest that the node's event loop stood still during any of them. */
  longestPauseMs: number;
}

/** Voids matches from all over the regular player's history. */
export async function timeVoids({ server, sql }: Site): Promise<VoidTimes> {
  const [database, corrections] = [server.app.get(Database), server.app.get(RatingCorrections)];
  const { id: userId } = await database.user.findUniqueOrThrow({ where: { usernameKey: REGULAR } });
  const { rows } = await sql.query<{ matchId: string }>(
    'SELECT "matchId" FROM "MatchSeat" WHERE "userId" = $1 ORDER BY "matchId" LIMIT $2',
    [userId, VOIDS],
  );
  const opponents = await database.publicHeadToHead.count({ where: { userId } });
  const [pauses, times] = [monitorEventLoopDelay({ resolution: 1 }), [] as number[]];
  pauses.enable();
  for (const { matchId } of rows) {
    const start = performance.now();
    await database.transaction((tx) => corrections.voidMatch(tx, matchId));
    times.push(performance.now() - start);
  }
  pauses.disable();
  if ((await database.work.count()) > 0) throw new Error('A void left work for later, which was not timed');
  const medianMs = times.sort((a, b) => a - b)[(VOIDS - 1) / 2] ?? NaN;
  return { opponents, medianMs, longestPauseMs: pauses.max / 1e6 };
}
