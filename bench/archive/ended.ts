import { createClient } from 'redis';
import { finishedInOrder, insertMatch } from '../../harness/matches/archive';
import { playBotMatch } from '../../harness/matches/simulation';
import { Database, Logger, sql } from '../../src/infra';
import { loadSettings } from '../../src/infra/settings/settings';
import { eventsEntry, setupEntry } from '../../src/live/log/entries';
import type { MatchLog } from '../../src/live/log/format';
import { evolve, initialState } from '../../src/core/engine';
import { benchUser, recast } from '../data/bot-matches';

/** A rated duel that is resigned after one card, and one that two medium bots have played out. */
export const PLAYS = {
  short: finishedInOrder([benchUser(0), benchUser(1)]),
  full: playBotMatch({ seats: ['medium', 'medium'], seed: 1 }),
} satisfies Record<string, MatchLog>;

export type Play = keyof typeof PLAYS;

const PREFIX = 'rottesmell';
export const UNARCHIVED = `${PREFIX}:unarchived`;
const AT_ONCE = 100;

/** Writes a log from its setup and from the ids and entries of its play, which are sent once for many logs. */
const WRITE_LOGS = `
local steps = cjson.decode(ARGV[1])
for index, log in ipairs(KEYS) do
  redis.call('XADD', log, '0-1', 'e', ARGV[index + 1])
  for _, step in ipairs(steps) do redis.call('XADD', log, step[1], 'e', step[2]) end
end`;

function stepsOf({ setup, events }: MatchLog): string {
  let state = initialState(setup);
  return JSON.stringify(
    events.map((event, index) => {
      state = evolve(state, event);
      return [`${state.seq}-${index + 2}`, eventsEntry([event])];
    }),
  );
}

/** Makes ended matches, as seating and play would leave them, under the default key prefix. */
export class EndedMatches {
  readonly database: Database;
  private made = 0;

  /** The players take turns, so each plays again only after all the others have. */
  constructor(
    private readonly stores: { databaseUrl: string; redisUrl: string },
    private readonly players: number,
  ) {
    const config = { ...loadSettings({ LOG_LEVEL: 'error' }), ...stores };
    this.database = new Database(config, new Logger(config));
  }

  async addPlayers(): Promise<void> {
    await this.database.query(sql`
      INSERT INTO "User" (id, kind, username, "usernameKey", "displayName")
      SELECT 'usr_' || n, 'registered', 'player' || n, 'player' || n, 'Player ' || n
      FROM generate_series(0, ${this.players}::int) n`);
  }

  /** Writes only their rows. */
  async seat(play: Play, count: number): Promise<MatchLog[]> {
    const logs = Array.from({ length: count }, () => recast(PLAYS[play], (2 * this.made++) % this.players));
    for (let from = 0; from < count; from += AT_ONCE) {
      await this.database.transaction((tx) =>
        Promise.all(logs.slice(from, from + AT_ONCE).map(({ setup }) => insertMatch(tx, setup))),
      );
    }
    return logs;
  }

  /** Writes their rows and logs. No archiver knows of them until `release`. */
  async play(play: Play, count: number): Promise<string[]> {
    const [ids, steps] = [[] as string[], stepsOf(PLAYS[play])];
    const redis = await createClient({ url: this.stores.redisUrl }).connect();
    while (ids.length < count) {
      const setups = (await this.seat(play, Math.min(AT_ONCE, count - ids.length))).map(({ setup }) => setup);
      const keys = setups.map(({ id }) => `${PREFIX}:match:{${id}}:log`);
      await redis.eval(WRITE_LOGS, { keys, arguments: [steps, ...setups.map(setupEntry)] });
      ids.push(...setups.map(({ id }) => id));
    }
    redis.destroy();
    return ids;
  }

  /** Puts them in the archivers' backlog, in the order given. */
  async release(ids: readonly string[]): Promise<void> {
    const redis = await createClient({ url: this.stores.redisUrl }).connect();
    for (let from = 0; from < ids.length; from += 1_000) {
      const members = ids.slice(from, from + 1_000).map((value, index) => ({ value, score: from + index }));
      await redis.zAdd(UNARCHIVED, members);
    }
    redis.destroy();
  }
}
