import { ok, refusal } from '../../../harness/api/api';
import { startMatch } from '../../../harness/api/lobby';
import { allPages } from '../../../harness/api/pages';
import { sitDown } from '../../../harness/api/play';
import { enqueue, matchFor, members, useTwoNodes } from '../../../harness/api/seating';
import { Socket } from '../../../harness/api/socket';
import { eventually } from '../../../harness/eventually';
import type { ListedMatch } from '../../../src/client';
import { NEW_RATING } from '../../../src/features/ratings';
import { Database } from '../../../src/infra';

const nodes = useTwoNodes();
const [node] = nodes;
const list = (query: string) =>
  allPages<ListedMatch>(node.api, `/v1/matches?status=starting&limit=1&${query}`);
const idsIn = async (query: string) => (await list(query)).map(({ id }) => id);
const totalsAre = (totals: object) =>
  eventually(async () => expect(ok(await node.api.get('/v1/stats'))).toEqual(totals));

afterEach(() => Socket.closeAll());

it('ranks for a crowd on one connection', async () => {
  const database = node.app.get(Database);
  const query = database.query.bind(database);
  let [running, most] = [0, 0];
  const spy = jest.spyOn(database, 'query').mockImplementation(async (statement) => {
    if (!statement.text.includes('ranked(rank)')) return query(statement);
    most = Math.max(most, ++running);
    return query(statement).finally(() => running--);
  });
  await Promise.all(
    Array.from({ length: 20 }, async () => ok(await node.api.get('/v1/matches?order=rating'))),
  );
  spy.mockRestore();
  expect(most).toBe(1);
});

it('filters and orders live matches, and counts all that is going on', async () => {
  await totalsAre({ online: 0, playing: 0, matchesToday: 0, matchesTotal: 0 });
  const [strong, weak, hidden, ada, bo] = await members(5, ...nodes);
  const rating = { queue: 'table', mu: 25, sigma: 2, matches: 30, listed: true };
  await node.app.get(Database).rating.createMany({
    data: [
      { ...rating, userId: strong.user.id, value: 2900 },
      { ...rating, userId: strong.user.id, value: 5, queue: 'duel', matches: 1 },
      { ...rating, userId: weak.user.id, value: 3000, listed: false },
    ],
  });
  const best = await startMatch([strong], { visibility: 'public' }, ['easy']);
  const unrated = await startMatch([weak], { visibility: 'public' }, ['easy']);
  const secret = await startMatch([hidden], {}, ['easy']);
  await enqueue(ada, 'duel');
  const duel = await matchFor(bo, await enqueue(bo, 'duel'));

  const byRating = await list('order=rating');
  expect(byRating.map(({ id, seats }) => [id, seats.map((seat) => seat.rating)])).toEqual([
    [best.id, [2900, null]],
    [duel.id, [NEW_RATING, NEW_RATING]],
    [unrated.id, [null, null]],
  ]);
  expect(await idsIn('queue=Duel')).toEqual([duel.id]);
  expect(await idsIn(`user=${ok(await weak.get('/v1/me')).username}`)).toEqual([unrated.id]);
  expect(await idsIn(`user=${weak.user.id}&queue=duel`)).toEqual([]);
  expect(await idsIn(`user=${hidden.user.id}`)).toEqual([]);
  expect(ok(await ada.get('/v1/matches?status=starting&user=me')).items).toMatchObject([{ id: duel.id }]);

  await sitDown(ada, duel.id);
  await Socket.open(bo);
  const spectators = await Promise.all(nodes.map(({ url }) => Socket.open({ url })));
  for (const socket of spectators) await socket.send('subscribe', { matchId: unrated.id });
  const mostWatchedAre = (expected: unknown[]) =>
    eventually(async () =>
      expect((await list('order=spectators')).map(({ id, spectators }) => [id, spectators])).toEqual(
        expected,
      ),
    );
  await mostWatchedAre([
    [unrated.id, 2],
    [duel.id, 0],
    [best.id, 0],
  ]);
  for (const socket of spectators) await socket.close();
  await mostWatchedAre([duel, unrated, best].map(({ id }) => [id, 0]));

  for (const step of ['ready', 'resign']) ok(await hidden.post(`/v1/matches/${secret.id}/${step}`));
  await totalsAre({ online: 2, playing: 4, matchesToday: 1, matchesTotal: 1 });
  await node.app.get(Database).archiveCounter.updateMany({ data: { lastDay: new Date(0) } });
  await eventually(async () =>
    expect(ok(await node.api.get('/v1/stats'))).toMatchObject({ matchesToday: 0, matchesTotal: 1 }),
  );
});

it.each([
  ['queue=chess', '400 invalid_request'],
  ['user=nobody_at_all', '404 user_not_found'],
  ['status=ended&order=rating', '400 invalid_request'],
  ['status=ended&queue=duel', '400 invalid_request'],
])('refuses %s', async (query, answer) => {
  expect(refusal(await node.api.get(`/v1/matches?${query}`))).toBe(answer);
});
