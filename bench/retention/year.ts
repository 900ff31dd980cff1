import { query } from '../../harness/query';
import { store } from '../../harness/matches/archive';
import { consumed, pruneBefore } from '../../harness/matches/pruning';
import { playBotMatch } from '../../harness/matches/simulation';
import { SeededRandom } from '../../harness/random';
import { startNode } from '../../harness/servers/app';
import { Database, newCheckedId, Purger } from '../../src/infra';
import { migrate } from '../../src/infra/postgres/migrate';
import { benchUser } from '../data/bot-matches';
import { emptyStores } from '../support/nodes';

const DAY_MS = 86_400_000;
const [WEEKS, PLAYERS, RETAINED_DAYS] = [52, 8, 30];

/** They grow with players, and not with matches. */
const PLAYERS_OWN = [
  'User',
  'PlayerStats',
  'Rating',
  'HeadToHead',
  'PublicHeadToHead',
  'PrunedStats',
  'PrunedHeadToHead',
  'RecentPlay',
  'PlayerSpeed',
];

export interface Size {
  all: number;
  withoutPlayers: number;
}

/** The bytes of all tables and indexes after each quarter of a year of steady play, which ends today. */
export async function simulateYear(matchesADay: number): Promise<Size[]> {
  const stores = await emptyStores();
  await migrate(stores.databaseUrl);
  const node = await startNode({ ...stores, redisPrefix: 'year' });
  const database = node.app.get(Database);
  const users = Array.from({ length: PLAYERS }, (_, index) => benchUser(index));
  await database.user.createMany({ data: users });
  const models = [1, 2, 3, 4, 5].map((seed) =>
    playBotMatch({ seats: ['medium', 'hard'], rules: { cardLimit: 60 }, seed }),
  );
  const random = new SeededRandom('year');
  const start = Date.now() - WEEKS * 7 * DAY_MS;

  const matchAt = (at: number, index: number): Parameters<typeof store>[1][number] => {
    const { setup, events } = models[index % models.length] as (typeof models)[number];
    const first = Math.floor(random.uniform() * PLAYERS);
    const second = (first + 1 + Math.floor(random.uniform() * (PLAYERS - 1))) % PLAYERS;
    const shift = Math.round(at - setup.createdAt);
    return {
      setup: {
        ...setup,
        id: newCheckedId('mat'),
        users: [benchUser(first), benchUser(second)],
        queue: 'duel',
        rated: true,
        createdAt: setup.createdAt + shift,
        readyBy: setup.readyBy + shift,
      },
      events: events.map((event) => ({ ...event, at: event.at + shift })),
    };
  };

  const sizes: Size[] = [];
  try {
    for (let week = 1; week <= WEEKS; week++) {
      const now = start + week * 7 * DAY_MS;
      const matches = Array.from({ length: 7 * matchesADay }, (_, index) =>
        matchAt(now - 7 * DAY_MS + (index * DAY_MS) / matchesADay, index),
      );
      while (matches.length > 0) await store(node, matches.splice(0, 16));
      await consumed(node);
      await pruneBefore(node, now - RETAINED_DAYS * DAY_MS);
      // What a week of waiting would bring: the facts grow old, and autovacuum comes round.
      await query(stores.databaseUrl, `UPDATE "Fact" SET "createdAt" = "createdAt" - interval '7 days'`);
      await node.app.get(Purger).purge();
      await query(stores.databaseUrl, 'VACUUM');
      if (week % 13 !== 0) continue;
      const [size] = await query<Size>(
        stores.databaseUrl,
        `SELECT sum(bytes)::float8 AS all,
          sum(bytes) FILTER (WHERE relname <> ALL('{${PLAYERS_OWN.join()}}'))::float8 AS "withoutPlayers"
        FROM pg_stat_user_tables, pg_total_relation_size(relid) bytes`,
      );
      sizes.push(size as Size);
    }
  } finally {
    await node.close();
  }
  return sizes;
}
