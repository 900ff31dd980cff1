// Runs in a process of its own, and loads the server and the simulation of the build that it is given.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import type * as Archive from '../../harness/matches/archive';
import type * as Simulations from '../../harness/matches/simulation';
import type * as App from '../../src/app';
import type * as Shuffle from '../../src/core/fairness/shuffle';
import type { User } from '../../src/core/wire';
import type * as Postgres from '../../src/infra/postgres/database';
import type * as Migrate from '../../src/infra/postgres/migrate';
import type * as Settings from '../../src/infra/settings/settings';
import type { MatchLog } from '../../src/live/log/format';
import type * as Logs from '../../src/live/log/log-store';
import { growthOf, type Sizes, sizesOf } from './sizes';

export interface Job {
  folder: string;
  /** The files that export the parts of a `Build`. */
  files: string[];
  databaseUrl: string;
  redisUrl: string;
  redisPrefix: string;
  players: number;
}

/** For each duel. */
export interface Measured {
  cards: number;
  /** Over the second half of the duels, as plain vacuuming leaves it. */
  growth: Sizes;
  /** Over all of them, with no free space, and with each player's own rows. */
  compacted: Sizes;
}

type Build = typeof Archive &
  typeof Simulations &
  typeof App &
  typeof Shuffle &
  typeof Postgres &
  typeof Migrate &
  typeof Settings &
  typeof Logs;

/** Every player has one duel a round. Their stats get a new block after this many. */
const ROUNDS = 16;
const LEVELS = ['easy', 'medium', 'hard'] as const;

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** A rated duel, as house bots play it at the speed of people. Its seed depends on `name` alone. */
function playDuel(build: Build, name: string, users: User[]): MatchLog & { cards: number } {
  const seed = hashOf(name);
  const model = build.setupFor({ seats: [0, 1].map((seat) => LEVELS[seed.charCodeAt(seat) % 3] ?? null) });
  const createdAt = Date.now();
  const setup = {
    ...model,
    id: `mat_${hashOf(seed).slice(0, 30)}`,
    queue: 'duel',
    rated: true,
    pausable: false,
    shuffle: { ...model.shuffle, seed, commitment: build.commitmentTo(seed) },
    createdAt,
    readyBy: createdAt + 20_000,
  };
  const simulation = new build.Simulation(setup, { atTableSpeed: true });
  simulation.now = createdAt;
  const { events, state } = simulation.wait(Infinity);
  return { setup: { ...setup, users }, events, cards: state.cardsLaid };
}

async function untilConsumed(sql: Client, duels: number): Promise<void> {
  const caughtUp = `
    SELECT FROM "ArchiveCounter" WHERE last = $1 AND (SELECT min(position) FROM "Checkpoint" WHERE position > 0) = last`;
  while ((await sql.query(caughtUp, [duels])).rowCount === 0) await sleep(100);
}

async function measure(job: Job): Promise<Measured> {
  const { folder, files, databaseUrl, redisUrl, redisPrefix, players } = job;
  const modules = await Promise.all(files.map((file) => import(join(folder, file)) as Promise<object>));
  const build = Object.assign({}, ...modules) as Build;
  await build.migrate(databaseUrl);
  const settings = build.loadSettings({ PORT: '0', LOG_LEVEL: 'error', REDIS_PREFIX: redisPrefix });
  const server = await build.startServer({ ...settings, databaseUrl, redisUrl });
  const [database, logs] = [server.app.get(build.Database), server.app.get(build.LogStore)];
  const sql = new Client({ connectionString: databaseUrl });
  await sql.connect();
  const users = await build.newUsers(server, players);
  const empty = await sizesOf(sql);

  let [duels, cards] = [0, 0];
  const playRounds = async (): Promise<void> => {
    for (let round = 0; round < ROUNDS; round++) {
      const drawn = users
        .map((user, index) => ({ user, lot: hashOf(`${duels} ${index}`) }))
        .sort((a, b) => a.lot.localeCompare(b.lot))
        .map(({ user }) => user);
      const ended: MatchLog[] = [];
      while (drawn.length > 0) {
        const duel = playDuel(build, `duel ${duels++}`, drawn.splice(0, 2));
        await build.insertMatch(database, duel.setup);
        ended.push(duel);
        cards += duel.cards;
      }
      for (const { setup, events } of ended) await logs.createEnded(setup, events);
      await untilConsumed(sql, duels);
      await sql.query('VACUUM');
    }
  };

  await playRounds();
  const [first, before] = [duels, await sizesOf(sql)];
  await playRounds();
  const growth = growthOf(before, await sizesOf(sql), duels - first);
  await server.close();
  await sql.query('VACUUM FULL');
  return { cards: cards / duels, growth, compacted: growthOf(empty, await sizesOf(sql), duels) };
}

void measure(JSON.parse(process.argv[2] ?? '') as Job).then((measured) =>
  process.send?.(measured, () => process.exit()),
);
