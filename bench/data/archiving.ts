import { setTimeout as sleep } from 'node:timers/promises';
import { Journal, type MatchLog } from '../../src/game/store/journal';
import { Database } from '../../src/platform/prisma/database';
import { insertMatch } from '../../test/support/archive';
import { recast } from './bot-matches';
import type { Site } from './site';

const GIVE_UP_MS = 120_000;

/** Leaves these matches in Redis as if they had just ended, and gives this process's CPU time for each until all are stored. */
export async function archiveBacklog(
  { server }: Site,
  logs: readonly MatchLog[],
  players: number,
): Promise<number> {
  const [journal, database] = [server.app.get(Journal), server.app.get(Database)];
  const matches = logs.map((log, index) => recast(log, (index * 37) % (players - 12)));
  await database.$transaction(
    async (tx) => {
      for (const { setup } of matches) await insertMatch(tx, setup);
    },
    { timeout: GIVE_UP_MS },
  );
  const start = process.cpuUsage();
  await Promise.all(matches.map(({ setup, events }) => journal.createEnded(setup, events, [])));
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
