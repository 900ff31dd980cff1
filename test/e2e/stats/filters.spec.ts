import { type Api, ok, type Player, refusal } from '../../../harness/api/api';
import { allPages } from '../../../harness/api/pages';
import { eventually } from '../../../harness/eventually';
import { finishedInOrder, newUsers, store, summarised, tableFor } from '../../../harness/matches/archive';
import { SeededRandom } from '../../../harness/random';
import { useNode } from '../../../harness/servers/app';
import { freeHouseUser } from '../../../src/core/catalog/house-users';
import { verifyReplay } from '../../../src/core/replay/verify';
import type { Match, User } from '../../../src/core/wire';
import { RatingCorrections } from '../../../src/features/stats/corrections';
import { rebuildStats } from '../../../src/features/stats/rebuild';
import { Database } from '../../../src/infra/postgres/database';

const node = useNode();
const database = () => node.app.get(Database);
const statsOf = async ({ id }: User, filter: string, api: Api = node.api) =>
  ok(await api.get(`/v1/users/${id}/stats?${filter}`));

const START = Date.UTC(2026, 0, 1);
const HOUR_MS = 3_600_000;
const at = (hours: number) => new Date(START + hours * HOUR_MS).toISOString();

/** What the stats must say, worked out from the matches alone. In each, the first seat wins. */
function totalsFrom(history: Match[], { id }: User) {
  const totals = { matchesPlayed: 0, wins: 0, losses: 0, currentStreak: 0, longestStreak: 0 };
  for (const { seats, rated } of history.toReversed()) {
    const won = seats[0]!.user.id === id;
    totals.matchesPlayed += 1;
    totals[won ? 'wins' : 'losses'] += 1;
    if (rated || seats.some(({ user }) => user.id !== id && user.kind !== 'bot'))
      totals.currentStreak = won ? totals.currentStreak + 1 : 0;
    totals.longestStreak = Math.max(totals.longestStreak, totals.currentStreak);
  }
  return totals;
}

describe('a player with 300 matches of every kind', () => {
  const FILTERS = [
    '',
    'queue=duel',
    'queue=table',
    'against=people',
    'against=Bots&from=2026-01-03',
    'from=2026-01-02&to=2026-01-04',
    `to=${at(256)}`,
    `from=${at(37.5)}&to=${at(40)}`,
    `queue=casual&against=people&from=${at(7)}&to=${at(291)}`,
    'from=2026-01-05&to=2026-01-03',
  ];
  let player: Player;
  let history: Match[];
  const listed = (filter: string) => allPages<Match>(player, `/v1/users/me/matches?limit=200&${filter}`);
  const blocks = () =>
    database().statsBlock.findMany({
      where: { userId: player.user.id },
      orderBy: [{ level: 'asc' }, { first: 'asc' }],
    });

  async function expectAgreement(filters = FILTERS) {
    for (const filter of filters) {
      const expected = totalsFrom(await listed(`counted=true&${filter}`), player.user);
      expect([filter, await statsOf(player.user, filter, player)]).toMatchObject([filter, expected]);
    }
  }

  beforeAll(async () => {
    player = await node.api.guest();
    const [rival] = await newUsers(node, 1);
    const [bot, random] = [freeHouseUser('easy', []), new SeededRandom(15)];
    const kinds = [
      { others: [rival], queue: 'duel' },
      { others: [rival, bot], queue: 'casual' },
      { others: [bot], queue: 'casual' },
      { others: [rival] },
      { others: [bot] },
      { others: [rival], fixedDeal: [['2S', '3S'], ['4S']] },
    ];
    const tables = Array.from({ length: 300 }, (_, hour) => {
      const { others, ...kind } = kinds[Math.floor(random.uniform() * kinds.length)]!;
      const users = random.uniform() < 0.7 ? [player.user, ...others] : [...others, player.user];
      const plan = { ...kind, at: START + hour * HOUR_MS };
      return hour % 41 === 40 ? tableFor(users, plan).resign(1) : finishedInOrder(users, plan);
    });
    for (let start = 0; start < tables.length; start += 10)
      await store(node, tables.slice(start, start + 10));
    await summarised(node);
    history = await listed('');
  }, 120_000);

  it('has stats that agree with the history under every filter', async () => {
    expect((await blocks()).filter(({ merged }) => !merged).map(({ level }) => level)).toEqual([1, 1, 2]);
    await expectAgreement();
    expect(await statsOf(player.user, 'from=1999-01-01')).toEqual(await statsOf(player.user, ''));
  });

  it('has a history that is split by opponents, and by what counts', async () => {
    const withPeople = ({ seats }: Match) => seats.filter(({ user }) => user.kind !== 'bot').length > 1;
    expect(await listed('against=people')).toEqual(history.filter(withPeople));
    expect(await listed('against=bots')).toEqual(history.filter((match) => !withPeople(match)));
    expect(await listed('counted=false')).toEqual(
      history.filter(({ fixedDeal, result }) => fixedDeal || result!.reason === 'not_ready'),
    );
  });

  it('loses a voided match at once, and keeps its blocks', async () => {
    const before = await statsOf(player.user, 'queue=duel');
    const { id } = history.findLast(({ rated, ratingChanges }) => rated && ratingChanges)!;
    await database().transaction((tx) => node.app.get(RatingCorrections).voidMatch(tx, id));
    expect(await blocks()).toHaveLength(19);
    await expectAgreement(['', 'queue=duel']);
    expect((await statsOf(player.user, 'queue=duel')).matchesPlayed).toBe(before.matchesPlayed - 1);

    expect((await listed('counted=false')).filter(({ voided }) => voided)).toMatchObject([{ id }]);
    expect(ok(await node.api.get(`/v1/matches/${id}/stats`)).counted).toBe(false);
    const replay = ok(await node.api.get(`/v1/matches/${id}/replay`));
    expect([replay.match.voided, (await verifyReplay(replay)).difference]).toEqual([true, null]);
  }, 120_000);

  it('loses one shortly, if it is voided while the blocks are missing', async () => {
    const [{ id }] = (await listed('counted=true')) as [Match];
    await database().statsBlock.deleteMany({ where: { userId: player.user.id } });
    await database().transaction((tx) => node.app.get(RatingCorrections).voidMatch(tx, id));
    await eventually(() => expectAgreement(['']), 60_000);
    expect(await blocks()).toHaveLength(19);
  }, 120_000);

  it('gets the same back from a rebuild', async () => {
    const before = await blocks();
    await database().seatTally.updateMany({ data: { tally: Buffer.from('{}') } });
    await database().statsBlock.updateMany({ data: { spans: {} } });
    await rebuildStats(database(), () => undefined);
    expect(await blocks()).toEqual(before);
    await expectAgreement(['against=people']);
  }, 120_000);
});

it('finds a match that was archived long after it ended', async () => {
  const users = await newUsers(node, 2);
  const hours = Array.from({ length: 20 }, (_, index) => (index === 9 ? 0 : 100 + index));
  for (const hour of hours) await store(node, [finishedInOrder(users, { at: START + hour * HOUR_MS })]);
  await summarised(node);
  expect((await statsOf(users[0], `to=${at(50)}`)).wins).toBe(1);
  expect((await statsOf(users[0], `from=${at(50)}`)).wins).toBe(19);
});

it('does not let others narrow a private match down to less than a day', async () => {
  const [player, [friend]] = [await node.api.guest(), await newUsers(node, 1)];
  const playedAt = (hour: number) => finishedInOrder([player.user, friend], { at: START + hour * HOUR_MS });
  await store(node, [12, 36, 60].map(playedAt), false);
  await store(node, [13, 37, 61].map(playedAt));
  const wins = async (filter: string) => [
    (await statsOf(player.user, filter, player)).wins,
    (await statsOf(player.user, filter)).wins,
  ];
  expect(await wins('against=people')).toEqual([6, 6]);
  expect(await wins('from=2026-01-02&to=2026-01-02')).toEqual([2, 2]);
  expect(await wins(`from=${at(35)}&to=${at(38)}`)).toEqual([2, 1]);
  expect(await wins(`from=${at(11)}&to=${at(62)}`)).toEqual([6, 4]);
});

it('gives a house bot no stats under a filter either', async () => {
  const [bot, [user]] = [freeHouseUser('hard', []), await newUsers(node, 1)];
  await store(node, [finishedInOrder([bot, user])]);
  expect((await statsOf(bot, 'against=people')).matchesPlayed).toBe(0);
});

it('refuses a filter that it does not understand', async () => {
  const player = await node.api.guest();
  for (const filter of ['queue=dual', 'against=cats', 'from=yesterday', 'to=2026-02-30', 'since=2026-01-01'])
    expect(refusal(await player.get(`/v1/users/me/stats?${filter}`))).toBe('400 invalid_request');
});

it('says that matches of an older release are still being counted, until they are', async () => {
  const [ada, bo] = await newUsers(node, 2);
  const ids = await store(
    node,
    [1, 2, 3].map(() => finishedInOrder([ada, bo], { queue: 'duel' })),
  );
  await summarised(node);
  const where = { consumer: 'stats summaries' };
  await database().checkpoint.update({
    where,
    data: { position: { decrement: 3 }, retryAt: new Date(Date.now() + HOUR_MS) },
  });
  await database().seatTally.deleteMany({ where: { matchId: { in: ids } } });
  await database().replay.update({ where: { matchId: ids[1] }, data: { log: new Uint8Array([1, 2, 3]) } });
  expect((await node.api.get(`/v1/users/${ada.id}/stats?queue=duel`)).body).toMatchObject({
    status: 503,
    detail: expect.stringContaining('still being counted'),
  });
  expect((await statsOf(ada, '')).wins).toBe(3);

  await database().checkpoint.update({ where, data: { retryAt: null } });
  await summarised(node);
  // The damaged replay's match counts with its result alone.
  const [first, second] = [await statsOf(ada, 'queue=duel'), await statsOf(bo, 'queue=duel')];
  expect([first.wins, first.cardsPlayed + second.cardsPlayed]).toEqual([3, 2]);
});
