import { ok, refusal } from '../../../harness/api/api';
import { openLobby, startMatch } from '../../../harness/api/lobby';
import { Socket } from '../../../harness/api/socket';
import { eventually } from '../../../harness/eventually';
import type { TestNode } from '../../../harness/servers/app';
import { Presence } from '../../../src/features/seating';
import { Admission } from '../../../src/infra';
import { ActorRegistry } from '../../../src/live/cluster/actor-registry';
import { Lease } from '../../../src/live/cluster/lease';
import { LongPolls } from '../../../src/live/feeds/long-polls';
import {
  actorOn,
  knowsOf,
  matchAt,
  replayAt,
  seqsOf,
  tableOn,
  upTo,
  useClusters,
} from '../../support/cluster';

const cluster = useClusters();

const pollWaits = (node: TestNode) =>
  eventually(() => expect(node.app.get(LongPolls)['waiting'].size).toBe(1));

describe('a match on three nodes', () => {
  it('takes commands, slaps and long polls on any of them, and shows everyone the same events', async () => {
    const {
      nodes: [owner, near, far],
    } = await cluster(3);
    const { ada, bo, first, second, matchId, lay } = await tableOn(owner, [near, far]);
    const spectator = await Socket.open(owner.api);
    await spectator.send('subscribe', { matchId, after: 0 });

    const poll = far.api.get(`/v1/matches/${matchId}/events?after=3&waitMs=25000`);
    await pollWaits(far);
    expect(await second.refused('play', { matchId })).toMatchObject({ code: 'not_your_turn' });
    expect(refusal(await bo.post(`/v1/matches/${matchId}/play`))).toBe('409 not_your_turn');
    expect(ok(await ada.post(`/v1/matches/${matchId}/play`))).toEqual({ number: 1 });
    expect(ok(await poll).items).toMatchObject([{ event: 'card.played', data: { seq: 4, card: '7H' } }]);

    await lay(2);
    await first.seen('card.played', { number: 2 });
    const slaps = await Promise.all([first, second].map((one) => one.send('slap', { matchId, number: 2 })));
    const winner = slaps.findIndex(({ outcome }) => outcome === 'won');
    expect(slaps[1 - winner]?.outcome).toMatch(/^(lost|late)$/);
    expect(await spectator.seen('pile.won')).toMatchObject({ seat: winner, reason: 'slap' });

    await second.send('resign', { matchId });
    await Promise.all([first, second, spectator].map((one) => one.seen('match.ended')));
    const replay = await replayAt(far.api, matchId);
    expect(seqsOf(spectator)).toEqual(upTo(replay.match.seq));
    expect([first.events, second.events]).toEqual([spectator.events, spectator.events]);
    // Each slap was timed by the node that holds its socket, and forgiven the way to the owner.
    const timing = { link: { elapsedMs: expect.any(Number) }, hopMs: expect.any(Number) };
    expect(replay.slaps).toMatchObject([{ timing }, { timing }]);
    expect(Math.min(...replay.slaps.map((slap) => slap.timing.hopMs))).toBeGreaterThan(0);
  });

  it('shows who is connected, wherever they are', async () => {
    const {
      nodes: [owner, near, far],
    } = await cluster(3);
    const { first, second, matchId } = await tableOn(owner, [near, far]);
    const connected = async () => (await matchAt(owner.api, matchId)).seats.map((seat) => seat.connected);
    expect(await connected()).toEqual([true, true]);

    const from = first.frames.length;
    await second.close();

    await first.frame(
      ({ event, data }) => event === 'presence.updated' && String(data.connected) === 'true,false',
      from,
    );
    expect(await connected()).toEqual([true, false]);
  });
});

describe('two nodes', () => {
  it('pass on notices and revocations', async () => {
    const {
      nodes: [here, there],
    } = await cluster(2);
    const [ada, bo] = [await here.api.guest(), await here.api.guest()];
    const socket = await Socket.open(bo.at(there.url));
    await socket.seen('activity.updated', { activity: null });

    const lobby = await openLobby([ada, bo]);
    await socket.seen('activity.updated', { activity: { type: 'lobby', id: lobby.id } });
    const { id: matchId } = ok(await ada.post(`/v1/lobbies/${lobby.id}/start`));
    await socket.seen('match.found', { matchId });

    await bo.post('/v1/auth/logout');
    expect(await socket.closed).toBe(4401);
  });

  it("give a match to the one with its players' sockets, unless that is overloaded", async () => {
    const {
      nodes: [here, there],
    } = await cluster(2);
    const viewOfThere = () => here.app.get(Lease)['nodes'].get(there.app.get(Lease).nodeId);
    const ownerOfNewMatch = async (strained: boolean) => {
      const players = [await here.api.guest(), await here.api.guest()];
      for (const player of players) await Socket.open(player.at(there.url));
      const userIds = players.map(({ user }) => user.id);
      await eventually(async () => expect((await here.app.get(Presence).among(userIds)).size).toBe(2));
      const nodes = [here, there];
      await eventually(() => expect(viewOfThere()).toMatchObject({ strained }));
      const { id } = await startMatch(players);
      await eventually(() => expect(nodes.some((node) => actorOn(node, id))).toBe(true));
      return nodes.find((node) => actorOn(node, id))?.url;
    };

    expect(await ownerOfNewMatch(false)).toBe(there.url);

    jest.spyOn(there.app.get(Admission), 'hasRoomForMatches', 'get').mockReturnValue(false);
    expect(await ownerOfNewMatch(true)).toBe(here.url);
  });

  it('share the matches that are all started on one of them', async () => {
    const { nodes } = await cluster(2);
    await knowsOf(nodes[0], 2);

    for (let count = 0; count < 12; count++) await startMatch([await nodes[0].api.guest()], {}, ['easy']);

    const loads = () => nodes.map(({ app }) => app.get(ActorRegistry).actors.size);
    await eventually(() => expect(loads()[0]! + loads()[1]!).toBe(12));
    expect(Math.min(...loads())).toBeGreaterThanOrEqual(3);
  });
});

describe('frames that pub/sub loses', () => {
  it('are filled in from the log: after a gap, when all is quiet, and at the end', async () => {
    const {
      nodes: [owner, far],
    } = await cluster(2);
    const { first, second, matchId, lay } = await tableOn(owner, [owner, owner], { slapRules: [] });
    const spectator = await Socket.open(far.api);
    await spectator.send('subscribe', { matchId, after: 0 });
    await spectator.seen('match.started');
    const unheard = async (act: () => Promise<unknown>) => {
      far.redis.dropMessages();
      await act();
      await eventually(() => expect(far.redis.lost).toContain(`"seq":${first.events.length}`));
      expect(spectator.events.length).toBeLessThan(first.events.length);
      far.redis.mend();
    };

    await unheard(() => lay(1));
    await lay(2);
    await spectator.seen('card.played', { number: 2 });

    await unheard(() => lay(3));
    await spectator.seen('card.played', { number: 3 });

    await unheard(() => first.send('resign', { matchId }));
    await Promise.all([spectator.seen('match.ended'), second.seen('match.ended')]);
    expect(spectator.events).toEqual(second.events);
  });

  it('leave a command `unavailable`, and its repeat has no second effect', async () => {
    const {
      nodes: [owner, far],
    } = await cluster(2);
    const { first, second, matchId, lay } = await tableOn(owner, [far, owner]);
    await lay(1);

    far.redis.dropMessages();
    expect(await first.refused('slap', { matchId, number: 1 })).toMatchObject({ code: 'unavailable' });
    await second.seen('slap.wrong');
    far.redis.mend();

    expect(await first.send('slap', { matchId, number: 1 })).toMatchObject({ outcome: 'wrong' });
    expect((await matchAt(far.api, matchId)).pile.deadCount).toBe(1);
  });
});

describe('a node that shuts down', () => {
  it('answers its long polls, closes its sockets as 1012, and hands its matches over', async () => {
    const {
      nodes: [owner, heir],
    } = await cluster(2);
    const { ada, first, second, matchId, lay } = await tableOn(owner, [owner, heir]);
    await lay(1);
    const poll = owner.api.get(`/v1/matches/${matchId}/events?after=4&waitMs=25000`);
    await pollWaits(owner);

    await owner.close();

    expect(await first.closed).toBe(1012);
    expect(ok(await poll)).toMatchObject({ items: [], ended: false });
    await eventually(() => expect(actorOn(heir, matchId)).toBeDefined());
    await lay(2);
    const again = await Socket.open(ada.at(heir.url));
    await again.send('subscribe', { matchId, after: 4 });
    await again.send('play', { matchId, number: 3 });
    await Promise.all([again, second].map((one) => one.seen('card.played', { number: 3 })));
    expect([...first.events, ...again.events]).toEqual(second.events);
  });

  it('does not wait for an owner that never answers', async () => {
    const {
      nodes: [owner, leaver],
    } = await cluster(2);
    const { second } = await tableOn(owner, [owner, leaver]);
    owner.redis.dropMessages();

    await leaver.close();

    expect(await second.closed).toBe(1012);
  });
});
