import fc from 'fast-check';
import { Client } from 'pg';
import { ok, type Player } from '../../../harness/api/api';
import { casesAbout, newModerator, report, sanction } from '../../../harness/api/moderation';
import { allPages } from '../../../harness/api/pages';
import { members } from '../../../harness/api/seating';
import { eventually } from '../../../harness/eventually';
import { finishedInOrder, store, tableFor } from '../../../harness/matches/archive';
import { consumed, pruneBefore } from '../../../harness/matches/pruning';
import { SeededRandom } from '../../../harness/random';
import { newStores, startNode, type Stores, type TestNode } from '../../../harness/servers/app';
import { launch, settingsFor } from '../../../harness/servers/process';
import { freeHouseUser } from '../../../src/core/catalog/house-users';
import type { Match, User } from '../../../src/core/wire';
import { rebuildStats } from '../../../src/features/stats';
import { DAYS_KEPT } from '../../../src/features/stats/pruned/runs';
import { Database } from '../../../src/infra';
import { matchScript, playScript } from '../../support/random-matches';
import { query } from '../../support/sql';

// Two servers start from one database. Only one of them prunes, and clients must not be able to tell which.

jest.setTimeout(180_000);

const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];
const MATCHES = 640;
const TODAY = Math.floor(Date.now() / DAY_MS) * DAY_MS;
const START = TODAY - 161 * DAY_MS;
const date = (day: number) => new Date(START + day * DAY_MS).toISOString().slice(0, 10);
const SECOND_MONTH = `${date(35).slice(0, 7)}-01`;

const FILTERS = [
  '',
  'queue=duel',
  'against=people',
  'against=bots&queue=casual',
  `from=${SECOND_MONTH}`,
  `from=${date(100)}&to=${date(100)}`,
  `from=${date(95)}&to=${date(152)}&against=people`,
  `to=${date(120)}`,
  `from=${date(158)}T07:00:00Z`,
];

let [pruning, whole] = [] as unknown as [TestNode, TestNode];
let stores: Stores;
let [moderator, players, groupId] = [] as unknown as [Player, Player[], string];
/** Ada's matches, oldest first. She plays in nearly all. */
let history: Match[];
let reported: Match;

const database = () => pruning.app.get(Database);
const onBoth = (act: (node: TestNode) => Promise<unknown>) => Promise.all([pruning, whole].map(act));

async function everything({ url, api }: TestNode, of = players) {
  const paths = ['/v1/leaderboards/duel', '/v1/leaderboards/table'].flatMap((path) => [
    path,
    `${path}?season=current`,
  ]);
  const read = new Map<string, unknown>();
  for (const path of paths) read.set(path, ok(await api.get(path)));
  read.set('group', ok(await moderator.at(url).get(`/v1/groups/${groupId}/leaderboard`)));
  for (const [index, player] of of.entries()) {
    const ofPlayer = [
      'opponents',
      'ratings',
      'ratings?season=current',
      ...FILTERS.map((one) => `stats?${one}`),
    ];
    for (const [viewer, client] of Object.entries({ own: player.at(url), anybody: api })) {
      for (const path of ofPlayer)
        read.set(`${index} ${viewer} ${path}`, ok(await client.get(`/v1/users/${player.user.id}/${path}`)));
    }
  }
  return Object.fromEntries(read);
}

async function expectTwins(of = players) {
  await onBoth(consumed);
  const [actual, expected] = await onBoth((node) => everything(node, of));
  expect(actual).toEqual(expected);
}

/** A match with slaps and races. */
function playedOut(users: User[], seed: number, at: number) {
  const scripts = fc.sample(matchScript, { seed, numRuns: 40 });
  const script =
    scripts.find(({ plan }) => plan.seatCount === users.length && !plan.fixedDeal) ?? scripts[0]!;
  const { setup, events } = playScript({ ...script, plan: { ...script.plan, rated: false } });
  if (setup.users.length !== users.length) return finishedInOrder(users, { at });
  const { id } = tableFor(users).setup;
  const shift = at - setup.createdAt;
  return {
    setup: { ...setup, id, users, createdAt: at, readyBy: setup.readyBy + shift },
    events: events.map((event) => ({ ...event, at: event.at + shift })),
  };
}

async function seed(node: TestNode) {
  const random = new SeededRandom(26);
  const pick = <Item>(items: Item[]) => items[Math.floor(random.uniform() * items.length)]!;
  const [ada, ...others] = players.map(({ user }) => user) as [User, ...User[]];
  const bot = freeHouseUser('easy', []);
  const batches = { listed: [], unlisted: [] } as Record<string, Parameters<typeof store>[1]>;
  for (let index = 0; index < MATCHES; index++) {
    // Every 37th is archived a day late.
    const at = START + index * 6 * HOUR_MS + HOUR_MS - (index % 37 === 36 ? DAY_MS : 0);
    const rival = pick(others);
    const { seats, ...plan } = pick([
      { seats: [rival], queue: 'duel' },
      { seats: [rival], queue: 'duel' },
      { seats: others, queue: 'table' },
      { seats: [bot], queue: 'casual' },
      { seats: [rival, bot] },
      { seats: [rival] },
      { seats: [rival], fixedDeal: [['2S', '3S'], ['4S']] },
    ]);
    const users = random.uniform() < 0.75 ? [ada, ...seats] : [...seats, ada];
    const table =
      index % 41 === 40
        ? tableFor(users, { ...plan, at }).resign(1)
        : index % 16 === 0
          ? playedOut([ada, rival], index, at)
          : finishedInOrder(users, { ...plan, at });
    batches[table.setup.queue ? 'listed' : 'unlisted']!.push(table);
    if (index % 4 !== 3) continue;
    for (const [kind, tables] of Object.entries(batches))
      await store(node, tables.splice(0), kind === 'listed');
  }
  await consumed(node);
}

beforeAll(async () => {
  stores = await newStores();
  const node = await startNode(stores);
  [moderator, players] = [await newModerator(node), await members(4, node)];
  const group = ok(await moderator.post('/v1/groups', { name: 'Club' }));
  for (const player of players) ok(await player.post(`/v1/groups/${group.code}/join`));
  groupId = group.id;
  await node.app.get(Database).season.updateMany({ data: { endedAt: new Date(START) } });
  await node.app
    .get(Database)
    .season.create({ data: { id: 'sea_1', name: 'One', startedAt: new Date(START) } });
  await seed(node);
  // The detector has seen many resignations.
  await node.app.get(Database).case.deleteMany();
  history = (await allPages<Match>(players[0]!, '/v1/users/me/matches?limit=200&counted=true')).reverse();
  reported = history
    .slice(150)
    .find(({ rated, seats }) => rated && seats[0]!.user.id !== players[0]!.user.id)!;
  ok(await report(players[1]!, players[0]!, { matchId: reported.id, reason: 'other', text: 'Rude' }));
  await node.close();

  const url = new URL(stores.databaseUrl);
  const name = url.pathname.slice(1);
  await eventually(() =>
    query(new URL(`/postgres${url.search}`, url).href, `CREATE DATABASE ${name}_twin TEMPLATE ${name}`),
  );
  url.pathname += '_twin';
  pruning = await startNode(stores);
  whole = await startNode({ ...stores, databaseUrl: url.href, redisPrefix: `${name}_twin` });
});

afterAll(() => onBoth((node) => node.close()));

it('loses nothing when a prune is killed halfway', async () => {
  // A lock that the second step needs holds the command up, with half of that step written.
  const { id } = history[110]!;
  const blocker = new Client({ connectionString: stores.databaseUrl });
  await blocker.connect();
  await blocker.query(`BEGIN; SELECT FROM "Replay" WHERE "matchId" = '${id}' FOR UPDATE`);
  const command = launch({ ...settingsFor(stores), RETAIN_MATCHES: '7d' }, { args: ['prune'] });
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'`;
  await eventually(async () => expect(await query(stores.databaseUrl, waiting)).toHaveLength(1), 120_000);
  expect(await command.stop('SIGKILL')).toBe('SIGKILL');
  await blocker.end();
  expect(await database().match.count()).toBe(MATCHES - 100);
  await expectTwins();
});

it('shows the same once most matches are gone, and keeps the one in an open case', async () => {
  await pruneBefore(pruning, START + 70 * DAY_MS + 9 * HOUR_MS);
  await expectTwins();
  const { matches } = await pruneBefore(pruning, START + 140 * DAY_MS + 9 * HOUR_MS);
  expect(matches.kept).toBe(1);
  expect(await database().match.count()).toBeLessThan(MATCHES / 7);
  ok(await pruning.api.get(`/v1/matches/${reported.id}/replay`));
  await expectTwins();
});

it('keeps a bounded number of days, and refuses a period that splits a month or a day', async () => {
  const { id } = players[0]!.user;
  const runs = await database().prunedStats.findMany({ where: { userId: id } });
  expect(runs.filter(({ period }) => period.length > 7).length).toBeLessThanOrEqual(DAYS_KEPT);
  for (const filter of [`to=${date(35).slice(0, 7)}-15`, `from=${date(100)}T10:00:00Z`]) {
    expect((await players[0]!.at(pruning.url).get(`/v1/users/${id}/stats?${filter}`)).body).toMatchObject({
      status: 410,
      code: 'match_pruned',
      detail: expect.stringContaining('only the totals are left'),
    });
  }
});

it('shows the same after voids, among the pruned matches and after them', async () => {
  for (const { id } of [reported, history.at(-30)!, history.at(-1)!])
    await onBoth(async ({ url }) =>
      ok(await moderator.at(url).post(`/v1/mod/matches/${id}/void`, { reason: 'No' })),
    );
  await expectTwins();
});

it('gets the same from a rebuild, with every derived table emptied and a replay deleted', async () => {
  for (const table of ['PlayerStats', 'HeadToHead', 'PublicHeadToHead', 'StatsBlock'])
    await query(stores.databaseUrl, `DELETE FROM "${table}"`);
  await database().replay.delete({ where: { matchId: history.at(-5)!.id } });
  expect(await rebuildStats(database(), () => undefined)).toEqual({ players: 4, unreadable: [] });
  await expectTwins();
});

it('prunes the match of a case once that is closed, and goes on counting new matches', async () => {
  const [{ id }] = await casesAbout(moderator.at(pruning.url), players[0]!, 'status=open&kind=report');
  await onBoth(async ({ url }) => ok(await moderator.at(url).post(`/v1/mod/cases/${id}/close`, {})));
  expect((await pruneBefore(pruning, START + 150 * DAY_MS)).matches.kept).toBe(0);
  const users = players.slice(0, 2).map(({ user }) => user);
  const tables = Array.from({ length: 40 }, () => finishedInOrder(users, { queue: 'casual' }));
  await onBoth((node) => store(node, tables));
  await expectTwins();
});

it('misses no match that is pruned during a rebuild', async () => {
  await Promise.all([rebuildStats(database(), () => undefined), pruneBefore(pruning, START + 157 * DAY_MS)]);
  await expectTwins();
});

it('refunds the points that were lost in pruned matches', async () => {
  const [cheat, ...victims] = players as [Player, ...Player[]];
  const before = await everything(pruning, victims);
  const refunds = async ({ url }: TestNode) =>
    ok(await moderator.at(url).get(`/v1/mod/log?user=${cheat.user.id}&action=refund`)).items;
  await onBoth(async (node) => {
    await sanction(moderator.at(node.url), cheat, { refund: true });
    await eventually(async () => expect(await refunds(node)).toHaveLength(1));
  });
  expect((await everything(pruning, victims))['0 own ratings']).not.toEqual(before['0 own ratings']);
  await expectTwins(victims);
});

it('shows the same after an account is deleted, and with every match gone', async () => {
  const [, leaver, ...rest] = players as [Player, Player, ...Player[]];
  await onBoth(async ({ url }) => ok(await leaver.at(url).delete('/v1/me')));
  await pruneBefore(pruning, START + 158 * DAY_MS);
  await rebuildStats(database(), () => undefined);
  await expectTwins(rest);

  await pruneBefore(pruning);
  const [actual, expected] = await onBoth(async ({ api }) => ok(await api.get('/v1/stats')));
  expect([await database().match.count(), await database().statsBlock.count()]).toEqual([0, 0]);
  expect(actual).toEqual(expected);
});
