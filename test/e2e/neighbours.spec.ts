// What one account does must leave the node to everybody else. `npm run bench:neighbours` has the timings.
import { setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Client } from 'pg';
import { newUsername } from '../../harness/api/accounts';
import { newServiceKey } from '../../harness/api/admin';
import { ok, type Player } from '../../harness/api/api';
import { useReceivers } from '../../harness/api/receiver';
import { call, HttpError } from '../../harness/api/rest';
import { at, organise, pairing, started } from '../../harness/api/tournaments';
import { eventually } from '../../harness/eventually';
import { useNode } from '../../harness/servers/app';
import { SMALL_FIELD } from '../../src/features/tournaments/swiss-draw-thread';
import { ADVANCE_TOURNAMENT } from '../../src/features/tournaments/work';
import { Database } from '../../src/infra';
import { Turns } from '../../src/infra/work/turns';
import { query } from '../support/sql';
import { subscribe } from '../support/webhooks';

const node = useNode({ rateLimits: true, loadShedding: false, webhookAllowPrivate: true });
const newReceiver = useReceivers();
const holders: Client[] = [];

afterEach(async () => {
  await unlock();
  jest.restoreAllMocks();
});

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const guests = (count: number) => Promise.all(times(count, () => node.api.guest()));
const unlock = () => Promise.all(holders.splice(0).map((holder) => holder.end()));

async function lock(table: string, ...ids: string[]) {
  const holder = new Client(node.stores.databaseUrl);
  holders.push(holder);
  await holder.connect();
  await holder.query('BEGIN');
  await holder.query(`SELECT FROM "${table}" WHERE id = ANY($1) FOR UPDATE`, [ids]);
}

async function connectionsWaiting() {
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  return (await query(node.stores.databaseUrl, waiting)).length;
}

/** Sends requests that all need a locked row. Once all have come, only two may hold a connection. */
async function expectTwoToWait(send: () => Promise<{ status: number }>[]) {
  const bystander = await node.api.guest();
  const asked = jest.spyOn(Turns.prototype, 'acquire');
  const answers = send();
  await eventually(async () => {
    expect(asked.mock.calls.length).toBeGreaterThanOrEqual(answers.length);
    expect(await connectionsWaiting()).toBe(2);
  });
  ok(await bystander.post('/v1/lobbies'));
  expect(await connectionsWaiting()).toBe(2);
  await unlock();
  return (await Promise.all(answers)).map(({ status }) => status);
}

describe('changes that need the same row wait without a connection', () => {
  it.each<[string, (ada: Player, bo: Player, index: number) => Promise<{ status: number }>]>([
    ['follows', (ada, bo) => ada.put(`/v1/me/following/${bo.user.id}`)],
    ['blocks', (ada, bo) => ada.put(`/v1/me/blocks/${bo.user.id}`)],
    ['names', (ada, _, index) => ada.patch('/v1/me', { displayName: `Ada ${index}` })],
    ['lobbies', (ada) => ada.post('/v1/lobbies')],
    ['tickets', (ada) => ada.post('/v1/matchmaking/tickets', { queue: 'casual' })],
    ['keys', (ada, _, index) => ada.post('/v1/me/keys', { name: `Key ${index}` })],
  ])("one user's %s", async (_, change) => {
    const [ada, bo] = [await node.api.register(newUsername()), await node.api.guest()];
    await lock('User', ada.user.id);
    const statuses = await expectTwoToWait(() => times(20, (index) => change(ada, bo, index)));
    expect(statuses.filter((status) => status >= 300 && status !== 409)).toEqual([]);
  });

  it('many who follow one user', async () => {
    const [star, fans] = [await node.api.guest(), await guests(20)];
    await lock('User', star.user.id);
    const statuses = await expectTwoToWait(() =>
      fans.map((fan) => fan.put(`/v1/me/following/${star.user.id}`)),
    );
    expect(new Set(statuses)).toEqual(new Set([200]));
  });

  it('many who leave one tournament, however they type its code', async () => {
    const players = await guests(20);
    const { id, code } = await organise(await node.api.guest(), {}, players);
    await lock('Tournament', id);
    await expectTwoToWait(() =>
      players.map((one, index) => one.post(at({ code: index % 2 ? code : code.toLowerCase() }, '/withdraw'))),
    );
    expect(ok(await node.api.get(at({ code })))).toMatchObject({ playerCount: 0 });
  });
});

it("refuses a user's change at once while 500 wait, but not their reads or their moves in a match", async () => {
  const [ada, bo] = (await guests(2)) as [Player, Player];
  const { matchId } = await pairing(node.api, await started(bo, {}, [ada, bo]), 1);
  await lock('User', ada.user.id);
  const gone = new AbortController();
  setMaxListeners(0, gone.signal);
  const rename = () =>
    call('PATCH', `${node.url}/v1/me`, {
      token: ada.token,
      body: { displayName: 'Ada' },
      signal: gone.signal,
    });
  const refusal = await Promise.race(times(501, () => rename().catch((error: unknown) => error)));
  expect((refusal as HttpError).problem).toMatchObject({
    code: 'rate_limited',
    detail: 'Too many open requests by this user that change something: the limit is 500.',
  });
  ok(await ada.get('/v1/me'));
  ok(await ada.post(`/v1/matches/${matchId}/ready`));

  // Those whose client has gone must give their places back too.
  gone.abort();
  await unlock();
  await eventually(async () =>
    expect((await ada.patch('/v1/me', { displayName: 'Ada L' })).status).toBe(200),
  );
});

it("starts a tournament while another organiser's many are stuck", async () => {
  const [busy, other, ...players] = (await guests(4)) as [Player, Player, Player, Player];
  const ids = [];
  for (let count = 0; count < 6; count++) ids.push((await organise(busy)).id);
  await lock('Tournament', ...ids);
  await node.app
    .get(Database)
    .work.updateMany({ where: { subject: { in: ids } }, data: { dueAt: new Date() } });
  const own = await organise(other, { startsAt: new Date(Date.now() + 3_600_000).toISOString() }, players);
  ok(await other.patch(at(own), { startsAt: new Date().toISOString() }));
  await pairing(node.api, own, 1);
  expect(await connectionsWaiting()).toBe(1);
});

it.each(['swiss', 'knockout'])('takes no steps in a %s that waits for absent players', async (format) => {
  const [organiser, ...players] = await guests(3);
  const tournament = await started(organiser!, { format, ...(format === 'swiss' && { rounds: 1 }) }, players);
  await pairing(node.api, tournament, 1);
  await eventually(async () => {
    const work = await node.app.get(Database).work.findMany({ where: { subject: tournament.id } });
    expect(work).toMatchObject([{ name: ADVANCE_TOURNAMENT, leaseId: null }]);
    expect(work[0]!.dueAt.getTime()).toBeGreaterThan(Date.now() + 30_000);
  });
});

it('starts a Swiss that is too large to be drawn on the event loop', async () => {
  const [organiser, ...players] = await guests(SMALL_FIELD + 3);
  const tournament = await started(organiser!, { format: 'swiss', rounds: 3 }, players);
  await pairing(node.api, tournament, players.length / 2);
});

it('tells every player of a large tournament once, and the server once', async () => {
  const [organiser, receiver, key] = [await node.api.guest(), await newReceiver(), await newServiceKey(node)];
  const events = ['tournament.cancelled'];
  const server = await subscribe(key, await newReceiver(), { events }, '/v1/admin/webhooks');
  const tournament = await organise(organiser);
  await query(
    node.stores.databaseUrl,
    `WITH player AS (
       INSERT INTO "User" (id, kind, "displayName") SELECT 'usr_' || n, 'registered', 'P' FROM generate_series(1, 120) n
       RETURNING id
     ), entry AS (
       INSERT INTO "TournamentEntry" ("tournamentId", "userId", seed, rank, points, tiebreak, "matchesPlayed", eliminated, progress)
       SELECT $1, id, 1, 1, 0, 0, 0, false, '{}' FROM player)
     INSERT INTO "Webhook" (id, "userId", url, secret, events, "createdAt", "heldUntil")
     SELECT 'whk_' || id, id, $2 || id, 'whsec_' || md5(id), $3, now(), now() FROM player`,
    [tournament.id, receiver.url, events],
  );
  ok(await organiser.post(at(tournament, '/cancel')));
  await eventually(() => expect(new Set(receiver.requests.map(({ path }) => path)).size).toBe(120));
  expect(receiver.requests).toHaveLength(120);
  expect(await server.messages(1)).toMatchObject([{ type: 'tournament.cancelled' }]);
  expect(await server.deliveries()).toHaveLength(1);
});

describe("one of the server's webhooks", () => {
  /** It has this many deliveries due at once, and its endpoint answers none by itself. */
  async function withBacklog(count: number) {
    const [receiver, open] = [await newReceiver(), [] as ServerResponse[]];
    receiver.answer = (response) => open.push(response);
    const hook = await subscribe(
      await newServiceKey(node),
      receiver,
      { events: ['case.opened'] },
      '/v1/admin/webhooks',
    );
    await query(
      node.stores.databaseUrl,
      `INSERT INTO "WebhookDelivery" (id, "webhookId", type, "subjectId", "occurredAt", "createdAt", "nextAttemptAt")
       SELECT 'msg_' || md5($1::text || n), $1, 'webhook.test', $1, now(), now(), now() FROM generate_series(2, $2) n`,
      [hook.id, count],
    );
    await hook.test();
    return { hook, open };
  }

  it('has 64 requests under way, and sends each delivery once', async () => {
    const { hook, open } = await withBacklog(70);
    for (const count of [64, 6]) {
      await eventually(() => expect(open).toHaveLength(count));
      for (const response of open.splice(0)) response.writeHead(204).end();
    }
    await eventually(async () => expect(await hook.deliveries('?status=pending')).toEqual([]));
    expect(new Set(hook.receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(70);
    expect(hook.receiver.requests).toHaveLength(70);
  });

  it('obeys a Retry-After among answers that are good', async () => {
    const { hook, open } = await withBacklog(5);
    await eventually(() => expect(open).toHaveLength(5));
    open.forEach((response, index) =>
      response.writeHead(index === 1 ? 429 : 204, { 'retry-after': '600' }).end(),
    );
    await eventually(async () => expect(await hook.deliveries('?status=delivered')).toHaveLength(4));
    const row = await node.app.get(Database).webhook.findUniqueOrThrow({ where: { id: hook.id } });
    expect(row.lastStatus).toBe(429);
    expect(row.heldUntil.getTime()).toBeGreaterThan(Date.now() + 500_000);
  });
});
