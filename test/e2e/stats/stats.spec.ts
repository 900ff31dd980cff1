import { type Api, ok } from '../../../harness/api/api';
import { allPages } from '../../../harness/api/pages';
import { finishedInOrder, newUsers, store, summarised, tableFor } from '../../../harness/matches/archive';
import { playBotMatch } from '../../../harness/matches/simulation';
import { useNode } from '../../../harness/servers/app';
import { launch, settingsFor } from '../../../harness/servers/process';
import { freeHouseUser } from '../../../src/core/catalog/house-users';
import type { User } from '../../../src/core/wire';
import { RatingCorrections } from '../../../src/features/stats/corrections';
import type { HeadToHeadDto } from '../../../src/features/stats/dto/stats.dto';
import { rebuildStats } from '../../../src/features/stats/rebuild';
import { wholeRecords } from '../../../src/features/stats/rivalries';
import { sql } from '../../../src/infra';
import { newId } from '../../../src/infra/ids';
import { Database } from '../../../src/infra/postgres/database';

const node = useNode();
const database = () => node.app.get(Database);
const get = async (path: string) => ok(await node.api.get(path));

/** A whole match with slaps of every kind, as if these users had played it. */
function playedBy(users: User[], seed: number) {
  const { setup, events } = playBotMatch({
    seats: users.map(() => 'medium'),
    seed,
    rules: { timeLimitMs: 120_000 },
  });
  return { setup: { ...setup, id: newId('mat'), users }, events };
}

function publicRecords() {
  return database().publicHeadToHead.findMany({ orderBy: [{ userId: 'asc' }, { opponentId: 'asc' }] });
}

async function everything() {
  return {
    stats: await database().playerStats.findMany({ orderBy: { userId: 'asc' } }),
    rivalries: await database().query(sql`SELECT * FROM ${wholeRecords(sql`true`)} r ORDER BY 1, 2`),
    publicRivalries: await publicRecords(),
  };
}

it('gives a player with no matches zeros', async () => {
  const { user } = await node.api.guest();
  expect(await get(`/v1/users/${user.id}/stats`)).toMatchObject({
    user,
    matchesPlayed: 0,
    wins: 0,
    reactions: { count: 0, medianMs: null },
  });
});

it("adds a player's matches up", async () => {
  const users = await newUsers(node, 3);
  const ids = [
    ...(await store(node, [playedBy(users, 1), playedBy(users, 2)])),
    ...(await store(node, [playedBy(users, 3)], false)),
  ];
  const seats = await Promise.all(ids.map(async (id) => (await get(`/v1/matches/${id}/stats`)).seats[1]));
  const sum = (read: (seat: (typeof seats)[number]) => number) =>
    seats.reduce((total: number, seat) => total + read(seat), 0);

  expect(sum(({ slaps }) => slaps.won)).toBeGreaterThan(0);
  expect(await get(`/v1/users/${users[1].username}/stats`)).toMatchObject({
    matchesPlayed: 3,
    wins: sum(({ result }) => Number(result === 'won')),
    cardsPlayed: sum(({ cardsPlayed }) => cardsPlayed),
    piles: { challenge: sum(({ piles }) => piles.challenge) },
    slaps: { won: sum(({ slaps }) => slaps.won), late: sum(({ slaps }) => slaps.late) },
    reactions: {
      count: sum(({ reactions }) => reactions.count),
      bestMs: Math.min(...seats.map(({ reactions }) => reactions.bestMs ?? Infinity)),
    },
  });
});

it('shows the figures of a fixed deal, but does not count them', async () => {
  const users = await newUsers(node, 2);
  const [id] = await store(node, [finishedInOrder(users, { fixedDeal: [['2S', '3S'], ['4S']] })]);
  expect(await get(`/v1/matches/${id}/stats`)).toMatchObject({
    counted: false,
    cardsPlayed: 1,
    seats: [{ result: 'won' }, { place: 2 }],
  });
  expect((await get(`/v1/users/${users[0].id}/stats`)).matchesPlayed).toBe(0);
});

it('keeps head-to-head records from both sides, and none for house bots', async () => {
  const [ada, bo, cy] = await newUsers(node, 3);
  const bot = freeHouseUser('easy', []);
  await store(node, [finishedInOrder([ada, bo, cy]), finishedInOrder([bot, bo, ada])]);
  await store(node, [finishedInOrder([ada, bo]), tableFor([ada, bo]).ready().endOnTime()]);

  expect(await allPages(node.api, `/v1/users/${ada.id}/opponents?limit=1`)).toEqual([
    { opponent: bo, matchesPlayed: 4, wins: 2, draws: 1, losses: 1 },
    { opponent: cy, matchesPlayed: 1, wins: 1, draws: 0, losses: 0 },
  ]);
  expect(await get(`/v1/users/${bo.id}/opponents/${ada.username}`)).toMatchObject({
    wins: 1,
    draws: 1,
    losses: 2,
  });
  expect(await get(`/v1/users/${ada.id}/opponents/${bot.id}`)).toMatchObject({ matchesPlayed: 0 });
  expect(await database().playerStats.count({ where: { userId: bot.id } })).toBe(0);
});

it('shows whom a player met in private to that player alone', async () => {
  const [player, stranger] = [await node.api.guest(), await node.api.guest()];
  const [friend, secret, rival] = await newUsers(node, 3);
  const against = (...opponents: User[]) => opponents.map((user) => finishedInOrder([player.user, user]));
  await store(node, against(friend, rival, rival));
  await store(node, against(friend, friend, secret), false);
  const path = `/v1/users/${player.user.id}/opponents`;
  const seenBy = async (api: Api) => ({
    list: (await allPages<HeadToHeadDto>(api, `${path}?limit=1`)).map((one) => [one.opponent.id, one.wins]),
    secret: ok(await api.get(`${path}/${secret.id}`)).matchesPlayed,
  });

  expect(await seenBy(player)).toEqual({
    list: [
      [friend.id, 3],
      [rival.id, 2],
      [secret.id, 1],
    ],
    secret: 1,
  });
  for (const api of [node.api, stranger])
    expect(await seenBy(api)).toEqual({
      list: [
        [rival.id, 2],
        [friend.id, 1],
      ],
      secret: 0,
    });
  expect((await get(`/v1/users/${secret.id}/opponents`)).items).toEqual([]);
});

it('keeps a whole record in whatever order listed and private matches come', async () => {
  const player = await node.api.guest();
  for (let order = 0; order < 8; order++) {
    const [opponent] = await newUsers(node, 1);
    const listings = [1, 2, 4].map((bit) => (order & bit) > 0);
    for (const listed of listings) await store(node, [finishedInOrder([player.user, opponent])], listed);
    const path = `/v1/users/${player.user.id}/opponents/${opponent.id}`;
    expect(ok(await player.get(path))).toMatchObject({ matchesPlayed: 3, wins: 3 });
    expect(await get(path)).toMatchObject({ wins: listings.filter(Boolean).length });
  }
  expect(await allPages(player, `/v1/users/${player.user.id}/opponents?limit=3`)).toHaveLength(8);
  expect(await database().headToHead.count({ where: { userId: player.user.id } })).toBe(7);
});

it('takes voided matches out as a rebuild does, and reads no replay for it', async () => {
  const [ada, bo, cy] = await newUsers(node, 3);
  const bot = freeHouseUser('easy', []);
  const duels = (count: number) => Array.from({ length: count }, () => finishedInOrder([ada, bo]));
  const [withSlaps] = await store(node, [playedBy([ada, bo, cy], 3), playedBy([ada, bo], 4)]);
  await store(node, duels(10));
  const [loss] = await store(node, [finishedInOrder([bo, ada])], false);
  await store(node, duels(10));
  const [fixed] = await store(node, [finishedInOrder([ada, bo], { fixedDeal: [['2S', '3S'], ['4S']] })]);
  const [practice] = await store(node, [finishedInOrder([bot, ada])]);
  const [unplayed] = await store(node, [tableFor([ada, bo]).resign(1)]);
  await summarised(node);

  const replays = await database().replay.findMany();
  await database().replay.deleteMany();
  for (const id of [withSlaps, loss, fixed, practice, unplayed])
    await database().transaction((tx) => node.app.get(RatingCorrections).voidMatch(tx, id));
  const afterVoids = await everything();
  await database().replay.createMany({ data: replays });

  expect((await get(`/v1/users/${ada.id}/stats`)).currentStreak).toBeGreaterThanOrEqual(20);
  expect((await get(`/v1/users/${cy.id}/opponents`)).items).toEqual([]);
  expect((await rebuildStats(database(), () => undefined)).unreadable).toEqual([]);
  expect(await everything()).toEqual(afterVoids);
});

describe('rebuilding', () => {
  it('gives the same figures, with streaks in archive order', async () => {
    const [ada, bo] = await newUsers(node, 2);
    // The loss ended between the wins, but was archived last.
    await store(
      node,
      Array.from({ length: 60 }, (_, minute) => finishedInOrder([ada, bo], { at: minute * 60_000 })),
    );
    await store(node, [finishedInOrder([bo, ada], { at: 90_000 })]);
    await store(node, [playedBy([ada, bo], 9)]);
    const before = await everything();
    await database().playerStats.deleteMany({ where: { userId: ada.id } });
    await database().playerStats.updateMany({ data: { career: {} } });
    await database().headToHead.updateMany({ data: { wins: 99 } });
    await database().publicHeadToHead.updateMany({ data: { wins: 99 } });

    const progress: number[][] = [];
    const report = await rebuildStats(database(), (...step) => progress.push(step));
    expect(await everything()).toEqual(before);
    expect((await get(`/v1/users/${ada.id}/stats`)).longestStreak).toBe(60);
    expect(report.unreadable).toEqual([]);
    expect(progress.at(-1)).toEqual([progress.length - 1, progress[0]![1]]);
  });

  it('loses no match that is archived meanwhile', async () => {
    const users = await newUsers(node, 2);
    let [rebuilding, stored] = [true, 0];
    const archiving = (async () => {
      for (; rebuilding; stored++) await store(node, [finishedInOrder(users)]);
    })();
    await store(node, [finishedInOrder(users)]);
    await rebuildStats(database(), () => undefined).finally(() => (rebuilding = false));
    await archiving;
    expect(await get(`/v1/users/${users[0].id}/stats`)).toMatchObject({
      matchesPlayed: stored + 1,
      currentStreak: stored + 1,
    });
    expect((await get(`/v1/users/${users[1].id}/opponents/${users[0].id}`)).losses).toBe(stored + 1);
  });

  it('runs as `rottesmell rebuild-stats`, with a progress bar', async () => {
    await store(node, [finishedInOrder(await newUsers(node, 2))]);
    const before = await everything();
    await database().playerStats.deleteMany();
    const { exited, output } = launch(settingsFor(node.stores), { args: ['rebuild-stats'] });
    expect([await exited, output.stdout]).toEqual([
      0,
      expect.stringMatching(/^Rebuilt the stats of \d+ players\.\n$/),
    ]);
    expect(output.stderr).toMatch(/^\[-+\] +0% {2}0 of (\d+) seats\n[^]*\[#+\] 100% {2}\1 of \1 seats\n$/);
    expect(await everything()).toEqual(before);
  });

  it("names a damaged replay, and leaves its players' stats alone", async () => {
    const [id] = await store(node, [finishedInOrder(await newUsers(node, 2))]);
    const before = await everything();
    await database().replay.update({ where: { matchId: id }, data: { log: new Uint8Array([1, 2, 3]) } });
    expect((await rebuildStats(database(), () => undefined)).unreadable).toEqual([id]);
    expect(await everything()).toEqual(before);
  });
});
