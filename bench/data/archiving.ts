import { setTimeout as sleep } from 'node:timers/promises';
import { evolve, initialState } from '../../src/engine';
import { eventsEntry, setupEntry } from '../../src/game/store/entries';
import { GameKeys } from '../../src/game/store/keys';
import { Redis } from '../../src/platform/redis/redis';
import { Journal, type MatchLog } from '../../src/game/store/journal';
import { Database } from '../../src/platform/prisma/database';
import { insertMatch } from '../../test/support/archive';
import { recast } from './bot-matches';
import type { Site } from './site';

const GIVE_UP_MS = 120_000;

/** The stream that a live match leaves: an entry for each event. */
async function writeStream(redis: Redis, key: string, { setup, events }: MatchLog): Promise<void> {
  let state = initialState(setup);
  const writes = events.map((event, index): [id: string, entry: string] => {
    state = evolve(state, event);
    return [`${state.seq}-${index + 2}`, eventsEntry([event])];
  });
  await Promise.all(
    [['0-1', setupEntry(setup)] as const, ...writes].map(([id, entry]) =>
      redis.call('XADD', key, id, 'e', entry),
    ),
  );
}

/** Leaves these matches in Redis as if they had just ended, and gives this process's CPU time for each until all are stored. */
export async function archiveBacklog(
  { server }: Site,
  logs: readonly MatchLog[],
  players: number,
): Promise<number> {
  const [journal, database] = [server.app.get(Journal), server.app.get(Database)];
  const matches = logs.map((log, index) => recast(log, (index * 37) % (players - 12)));
  const [redis, keys] = [server.app.get(Redis), server.app.get(GameKeys)];
  for (const match of matches) await writeStream(redis, keys.log(match.setup.id), match);
  await database.$transaction(
    async (tx) => {
      for (const { setup } of matches) await insertMatch(tx, setup);
    },
    { timeout: GIVE_UP_MS },
  );
  const start = process.cpuUsage();
  await redis.call('ZADD', keys.unarchived, ...matches.flatMap(({ setup }) => ['0', setup.id]));
  for (const giveUpAt = Date.now() + GIVE_UP_MS; (await journal.backlog()) > 0; await sleep(50)) {
    if (Date.now() > giveUpAt) throw new Error('The archiver is stuck');
  }
  const { user, system } = process.cpuUsage(start);
  const where = {
    matchId: { in: matches.map(({ setup }) => setup.id) },
    seat: 0,
    ratingAfter: { not: null },
  };
  if ((await database.matchSeat.count({ where })) < matches.length) throw new Error('A match was not rated');
  return (user + system) / 1_000 / matches.length;
}
