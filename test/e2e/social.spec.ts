import { setTimeout as sleep } from 'node:timers/promises';
import { newUsername } from '../../harness/api/accounts';
import { ok, type Player, refusal } from '../../harness/api/api';
import { startMatch } from '../../harness/api/lobby';
import { FAST, sitDown } from '../../harness/api/play';
import { enqueue, guests, idsOf, matchFor, members, seatedIn, useTwoNodes } from '../../harness/api/seating';
import { Socket } from '../../harness/api/socket';
import { eventually } from '../../harness/eventually';
import { newStores, startNode, type TestNode } from '../../harness/servers/app';
import type { Contact, Followed } from '../../src/client';
import { Matchmaker } from '../../src/features/matchmaking/matchmaker';
import { Presence } from '../../src/features/seating';
import { SOCIAL_LIMITS } from '../../src/features/social/limits';
import { Database, Events } from '../../src/infra';
import { DEAL, knowsOf, replayAt, restoreRedis, useClusters } from '../support/cluster';

const nodes = useTwoNodes();
const database = () => nodes[0].app.get(Database);
afterEach(() => Socket.closeAll());

const follow = (one: Player, other: Player) => one.put(`/v1/me/following/${other.user.id}`);
const block = (one: Player, other: Player) => one.put(`/v1/me/blocks/${other.user.id}`);
const listed = async (player: Player, list: string) =>
  (ok(await player.get(`/v1/me/${list}`)).items as Contact[]).map(({ user }) => user.id);
const statusSeenBy = async (player: Player) =>
  (ok(await player.get('/v1/me/following')).items as Followed[])[0]?.status;

describe('following', () => {
  it('takes a username as it is typed, and a repeat changes nothing', async () => {
    const [ada] = await guests(1, ...nodes);
    const bo = await nodes[1].api.register(newUsername());
    const first = ok(await ada.put(`/v1/me/following/%20${bo.user.username!.toUpperCase()}`));
    expect(first).toMatchObject({ user: bo.user, mutual: false, status: null });
    expect(ok(await follow(ada, bo))).toEqual(first);
    expect(ok(await ada.get('/v1/me/following'))).toEqual({ items: [first], nextCursor: null });
    expect(await listed(bo, 'followers')).toEqual(idsOf(ada));

    for (let time = 0; time < 2; time++) ok(await ada.delete(`/v1/me/following/${bo.user.username}`));
    expect([await listed(ada, 'following'), await listed(bo, 'followers')]).toEqual([[], []]);
  });

  it('shows whether the other is online or playing, on any node, only while each follows the other', async () => {
    const [ada, bo, cy] = await guests(3, ...nodes);
    ok(await follow(ada, bo));
    const socket = await Socket.open(bo);
    await socket.seen('activity.updated');
    expect(await statusSeenBy(ada.at(bo.url))).toBeNull();
    expect(ok(await follow(bo, ada))).toMatchObject({ mutual: true, status: 'offline' });
    await eventually(async () => expect(await statusSeenBy(ada)).toBe('online'));

    const { id } = await startMatch([bo, cy]);
    expect(await statusSeenBy(ada)).toBe('playing');
    ok(await cy.post(`/v1/matches/${id}/resign`));
    expect(await statusSeenBy(ada)).toBe('online');
    await socket.close();
    await eventually(async () => expect(await statusSeenBy(ada)).toBe('offline'));
    ok(await bo.delete(`/v1/me/following/${ada.user.id}`));
    expect(await statusSeenBy(ada)).toBeNull();
  });

  it('is listed in pages, newest first', async () => {
    const [ada, ...others] = await guests(4, ...nodes);
    for (const other of others) await Promise.all([follow(ada, other).then(ok), sleep(2)]);
    const first = ok(await ada.get('/v1/me/following?limit=2'));
    const rest = await listed(ada, `following?cursor=${first.nextCursor}`);
    expect([...(first.items as Contact[]).map(({ user }) => user.id), ...rest]).toEqual(
      idsOf(...others).reverse(),
    );
  });
});

describe.each([
  ['following', 'follow'],
  ['blocks', 'block'],
] as const)('the list of %s', (list, kind) => {
  it('refuses yourself, a house bot, a deleted user and an unknown one', async () => {
    const [ada, gone] = await guests(2, ...nodes);
    ok(await gone.delete('/v1/me'));
    const bot = await database().user.findFirstOrThrow({ where: { houseBot: 'easy' } });
    const answers = [ada.user.id, bot.id, gone.user.id, 'nobody'].map((user) =>
      ada.put(`/v1/me/${list}/${user}`),
    );
    expect((await Promise.all(answers)).map(refusal)).toEqual([
      '400 invalid_request',
      '400 invalid_request',
      '404 user_not_found',
      '404 user_not_found',
    ]);
  });

  it('stops at its limit, though two nodes are asked at once, and is exported whole', async () => {
    const [ada, ...others] = await guests(3, ...nodes);
    const ids = Array.from({ length: SOCIAL_LIMITS[kind] - 1 }, (_, index) => `usr_${kind}${index}`);
    await database().user.createMany({ data: ids.map((id) => ({ id, kind: 'guest', displayName: id })) });
    await database().relationship.createMany({
      data: ids.map((id) => ({ id, userId: ada.user.id, otherId: id, kind })),
    });
    const answers = await Promise.all(
      others.map(({ url, user }) => ada.at(url).put(`/v1/me/${list}/${user.id}`)),
    );
    expect(answers.map(refusal).sort()).toEqual(['200 undefined', `409 too_many_${kind}s`]);
    ok(await ada.put(`/v1/me/${list}/${ids[0]}`));
    expect(ok(await ada.get('/v1/me/export'))[list]).toHaveLength(SOCIAL_LIMITS[kind]);
  });

  it('goes with either user', async () => {
    const [ada, bo, cy] = await guests(3, ...nodes);
    ok(await ada.put(`/v1/me/${list}/${bo.user.id}`));
    ok(await bo.put(`/v1/me/${list}/${cy.user.id}`));
    ok(await bo.delete('/v1/me'));
    expect(await database().relationship.count({ where: { userId: { in: idsOf(ada, bo) } } })).toBe(0);
  });
});

describe('a block', () => {
  it('ends following both ways, until its maker lifts it', async () => {
    const [ada, bo] = await guests(2, ...nodes);
    await Promise.all([follow(ada, bo).then(ok), follow(bo, ada).then(ok)]);
    expect(ok(await block(ada, bo)).user).toEqual(bo.user);
    expect([await listed(ada, 'following'), await listed(bo, 'following')]).toEqual([[], []]);
    expect([await listed(ada, 'blocks'), await listed(bo, 'blocks')]).toEqual([idsOf(bo), []]);

    ok(await bo.delete(`/v1/me/blocks/${ada.user.id}`));
    ok(await ada.delete(`/v1/me/following/${bo.user.id}`));
    expect([await follow(ada, bo), await follow(bo, ada)].map(refusal)).toEqual([
      '403 blocked',
      '403 blocked',
    ]);
    ok(await ada.delete(`/v1/me/blocks/${bo.user.id}`));
    ok(await follow(bo, ada));
  });

  it('leaves no following behind when the two race', async () => {
    for (let round = 0; round < 5; round++) {
      const [ada, bo] = await guests(2, ...nodes);
      await Promise.all([follow(bo, ada), block(ada, bo).then(ok)]);
      expect(await listed(bo, 'following')).toEqual([]);
    }
  });

  it('keeps two apart in a casual queue', async () => {
    const [ada, bo, cy] = await guests(3, ...nodes);
    ok(await block(bo, ada));
    const tickets = [await enqueue(ada, 'casual'), await enqueue(bo, 'casual')] as const;
    const waited = (ms: number) =>
      database().ticket.updateMany({
        where: { userId: { in: idsOf(ada, bo) } },
        data: { waitingSince: new Date(Date.now() - ms) },
      });
    await waited(2_000);
    await nodes[0].app.get(Matchmaker).pass();
    await enqueue(cy, 'casual');
    await nodes[0].app.get(Matchmaker).pass();
    await waited(60_000);
    const tables = [seatedIn(await matchFor(ada, tickets[0])), seatedIn(await matchFor(bo, tickets[1]))];
    expect([tables[0]!.includes(bo.user.id), tables.flat().includes(cy.user.id)]).toEqual([false, true]);
  });

  it('is no way to dodge in a rated queue', async () => {
    const [ada, bo] = await members(2, ...nodes);
    ok(await block(ada, bo));
    const ticket = await enqueue(ada, 'duel');
    await enqueue(bo, 'duel');
    expect(seatedIn(await matchFor(ada, ticket))).toEqual(idsOf(ada, bo));
  });
});

describe('an emote', () => {
  const emotesOn = (socket: Socket) =>
    socket.frames.filter(({ event }) => event === 'emote.sent').map(({ data }) => data);

  async function dealtAcross(both: TestNode[]) {
    const [ada, bo] = await guests(2, ...both);
    const { id: matchId } = await startMatch([ada, bo], { deal: DEAL, rules: FAST });
    const [first, second] = [await sitDown(ada, matchId), await sitDown(bo, matchId)];
    await first.seen('match.started');
    return { ada, bo, first, second, matchId };
  }

  it('reaches players and spectators on every node, and leaves no trace in the log', async () => {
    const { ada, first, second, matchId } = await dealtAcross(nodes);
    const spectator = await Socket.open(nodes[0].api);
    const { match } = await spectator.send('subscribe', { matchId });
    await second.request('emote', { matchId, emote: ' Well_Played ' });
    for (const socket of [first, second, spectator]) {
      expect(await socket.seen('emote.sent')).toEqual({ matchId, seat: 1, emote: 'well_played' });
    }
    await first.send('play', { matchId });
    expect((await spectator.seen('card.played')).seq).toBe(match.seq + 1);
    await first.send('resign', { matchId });
    expect(JSON.stringify(await replayAt(ada, matchId))).not.toContain('well_played');
    expect((await second.refused('emote', { matchId, emote: 'good_game' })).code).toBe('match_ended');
  });

  it('is one of a fixed set, from a seat', async () => {
    const { first, matchId } = await dealtAcross(nodes);
    expect((await first.refused('emote', { matchId, emote: 'you are slow' })).detail).toContain('hello');
    expect((await first.refused('emote', { matchId, emote: 'wow', text: 'hi' })).code).toBe(
      'invalid_request',
    );
    expect((await first.refused('emote', { matchId: 'mat_0', emote: 'wow' })).code).toBe('match_not_found');
    const [stranger, nobody] = [
      await Socket.open(await nodes[1].api.guest()),
      await Socket.open(nodes[1].api),
    ];
    expect((await stranger.refused('emote', { matchId, emote: 'wow' })).code).toBe('not_seated');
    expect((await nobody.refused('emote', { matchId, emote: 'wow' })).code).toBe('unauthorized');
    await first.send('ping', {});
    expect(emotesOn(first)).toEqual([]);
  });

  it('is hidden from a player who has blocked its sender', async () => {
    const { ada, bo, first, second, matchId } = await dealtAcross(nodes);
    ok(await block(bo, ada));
    await first.send('emote', { matchId, emote: 'laugh' });
    ok(await bo.delete(`/v1/me/blocks/${ada.user.id}`));
    await first.send('emote', { matchId, emote: 'oops' });
    await second.seen('emote.sent', { emote: 'oops' });
    expect([emotesOn(first).length, emotesOn(second).length]).toEqual([2, 1]);
  });

  it('counts against one limit on all nodes', async () => {
    const stores = await newStores();
    const [near, far] = [
      await startNode(stores, { rateLimits: true }),
      await startNode(stores, { rateLimits: true }),
    ];
    try {
      const { ada, first, second, matchId } = await dealtAcross([near, far]);
      const elsewhere = await Socket.open(ada.at(far.url));
      const burst = Array.from({ length: 8 }, () => first.request('emote', { matchId, emote: 'wow' }));
      expect((await Promise.all(burst)).filter(({ event }) => event === 'ack')).toHaveLength(5);
      await eventually(() => expect(emotesOn(second)).toHaveLength(5));
      expect(await elsewhere.refused('emote', { matchId, emote: 'wow' })).toMatchObject({
        code: 'rate_limited',
        retryAfterMs: expect.any(Number),
      });
      await second.send('emote', { matchId, emote: 'wow' });
    } finally {
      await Promise.all([near.close(), far.close()]);
    }
  });
});

describe('presence', () => {
  const cluster = useClusters();

  async function connectedFarAway() {
    const {
      stores,
      nodes: [near, far],
    } = await cluster(2);
    await knowsOf(near, 2);
    const ada = await far.api.guest();
    const becomes = (connected: boolean) =>
      eventually(async () =>
        expect((await near.app.get(Presence).among([ada.user.id])).size === 1).toBe(connected),
      );
    const changes: string[] = [];
    far.app.get(Events).on('users.presenceChanged', ({ userIds }) => void changes.push(...userIds));
    const socket = await Socket.open(ada);
    await becomes(true);
    return { stores, near, far, ada, socket, becomes, changes };
  }

  it("lasts until a user's last socket closes, and then says so", async () => {
    const { far, ada, socket, becomes, changes } = await connectedFarAway();
    // The other node can read the arrival from Redis before this one has had Redis's reply and announced it.
    await eventually(() => expect(changes).toEqual([ada.user.id]));
    changes.length = 0;
    const second = await Socket.open(ada);
    await second.seen('activity.updated');
    await socket.close();
    await second.send('ping', {});
    expect(await far.app.get(Presence).among([ada.user.id])).toEqual(new Set([ada.user.id]));
    await second.close();
    await becomes(false);
    await eventually(() => expect(changes).toEqual([ada.user.id]));
  });

  it('ends for the users of a node that falls silent, and comes back with it', async () => {
    const { far, becomes } = await connectedFarAway();
    far.redis.cut();
    await becomes(false);
    far.redis.mend();
    await becomes(true);
  });

  it('is written again after Redis has lost it, for thousands too', async () => {
    const { stores, near, far } = await connectedFarAway();
    const crowd = Array.from({ length: 2_500 }, (_, index) => `usr_${index}`);
    const allSeen = () =>
      eventually(async () => expect((await near.app.get(Presence).among(crowd)).size).toBe(2_500));
    for (const id of crowd) far.app.get(Presence).set({ userId: id, connected: true });
    await allSeen();
    await restoreRedis(stores, []);
    far.app.get(Presence).set({ userId: 'usr_late', connected: true });
    await allSeen();
  });
});
