import { newUsername, withKey } from '../../../harness/api/accounts';
import { type Api, ok, type Player, refusal } from '../../../harness/api/api';
import { at, endMatch, invitationsTo, invite, openLobby } from '../../../harness/api/lobby';
import { withApp } from '../../../harness/api/oauth';
import { enqueue, guests, idsOf, noticesFor, TICKETS } from '../../../harness/api/seating';
import { Socket } from '../../../harness/api/socket';
import { at as atCup, organise } from '../../../harness/api/tournaments';
import { eventually } from '../../../harness/eventually';
import { useNode } from '../../../harness/servers/app';
import type { Lobby, Tournament } from '../../../src/client';
import type { Match } from '../../../src/core/wire';
import { Presence } from '../../../src/features/seating';
import { Database, Events } from '../../../src/infra';

const node = useNode();
afterEach(() => Socket.closeAll());

const block = async (player: Player, { user }: Player) => ok(await player.put(`/v1/me/blocks/${user.id}`));
const rematch = async (player: Player, { id }: Match) =>
  ok(await player.post(`/v1/matches/${id}/rematch`)) as Lobby;
const invitedIn = ({ invited }: Lobby) => invited.map(({ id }) => id);

async function played(lobby: Lobby, players: Player[]) {
  const match = ok(await players[0]!.post(at(lobby, '/start'))) as Match;
  await endMatch(match, players);
  return match;
}

describe.each([
  ['key', (player: Player) => withKey(player, ['read'])],
  ['app', (player: Player) => withApp(player, 'read')],
])('a read %s is no sign that its user is there', (_kind, readerOf) => {
  it('on a socket, until that signs in to play', async () => {
    const player = await node.api.register(newUsername());
    const reader = await readerOf(player);
    const isOnline = () => node.app.get(Presence).onThisNode().includes(player.user.id);
    const socket = await Socket.open(reader);
    await socket.seen('activity.updated');
    expect(isOnline()).toBe(false);
    await socket.send('auth', { token: player.token });
    expect(isOnline()).toBe(true);
    await socket.send('auth', { token: reader.token });
    expect(isOnline()).toBe(false);

    const playing = await Socket.open(player);
    await playing.seen('activity.updated');
    const { id } = await enqueue(player, 'casual');
    await playing.close();
    const ticket = () => node.app.get(Database).ticket.findUniqueOrThrow({ where: { id } });
    await eventually(async () => expect((await ticket()).absent).toBe(true));
    const before = await ticket();
    ok(await reader.get(`${TICKETS}/${id}`));
    expect(await ticket()).toEqual(before);
    ok(await player.get(`${TICKETS}/${id}`));
    expect((await ticket()).absent).toBe(false);
    ok(await player.delete(`${TICKETS}/${id}`));
  });

  it('when it reads a lobby', async () => {
    const host = await node.api.register(newUsername());
    const [reader, lobby] = [await readerOf(host), await openLobby([host], { visibility: 'public' })];
    const polled: string[] = [];
    node.app.get(Events).on('user.polled', ({ userId }) => void polled.push(userId));
    for (const caller of [reader, host]) {
      for (const path of ['/v1/me', '/v1/me/lobbies', at(lobby)]) ok(await caller.get(path));
      expect(polled).toHaveLength(caller === host ? 3 : 0);
    }
  });
});

describe('a change of visibility', () => {
  it("shows a lobby's matches only if it played them in public", async () => {
    const players = await guests(2, node);
    const lobby = await openLobby(players);
    const match = await played(lobby, players);
    expect(ok(await players[0].patch(at(lobby), { visibility: 'public' })).matchId).toBeNull();
    expect((await rematch(players[1], match)).id).toBe(lobby.id);
    const { id } = await played(lobby, players);
    expect(ok(await node.api.get(at(lobby))).matchId).toBe(id);
  });

  it('to private draws a new code, once', async () => {
    const [host, stranger] = await guests(2, node);
    const paths = [
      at(await openLobby([host], { visibility: 'public' })),
      atCup(await organise(host, { visibility: 'public' })),
    ];
    for (const listed of paths) {
      const { code } = ok(await host.patch(listed, { visibility: 'private' })) as Lobby | Tournament;
      const path = listed.replace(/\w+$/, code);
      expect((await stranger.post(`${listed}/join`)).status).toBe(404);
      expect(ok(await host.patch(path, { visibility: 'private' })).code).toBe(code);
      ok(await stranger.post(`${path}/join`));
    }
  });
});

it('shows a private tournament no more to a player who was removed before its start', async () => {
  const [organiser, pest] = await guests(2, node);
  const cup = await organise(organiser, {}, [pest]);
  const sockets = [await Socket.open(pest), await Socket.open(organiser)] as const;
  for (const socket of sockets) await socket.send('watch', { idOrCode: cup.code });
  ok(await organiser.delete(atCup(cup, `/players/${pest.user.id}`)));
  expect(refusal(await pest.get(atCup(cup)))).toBe('404 tournament_not_found');
  ok(await organiser.patch(atCup(cup), { name: 'Renamed' }));
  await sockets[1].frame(
    ({ event, data }) => event === 'scoreboard.updated' && JSON.stringify(data).includes('Renamed'),
  );
  expect((await sockets[0].refused('watch', { idOrCode: cup.code })).code).toBe('tournament_not_found');
  expect(JSON.stringify(sockets[0].frames)).not.toContain('Renamed');
});

describe("a member's invitation", () => {
  it('to somebody whom the host blocks or has banned looks like any other, and does not arrive', async () => {
    const [host, member, banned, blocked, blocker, friend] = await guests(6, node);
    const lobby = await openLobby([host, member, banned]);
    ok(await host.delete(at(lobby, '/seats/2?ban=true')));
    await block(host, blocked);
    await block(blocker, host);
    const usual = await invite(member, lobby, friend);
    for (const other of [banned, blocked, blocker]) {
      const notices = await noticesFor(node, other);
      const invitation = await invite(member, lobby, other);
      expect([Object.keys(invitation), invitation.status]).toEqual([Object.keys(usual), 'pending']);
      expect(invitedIn(invitation.lobby)).toEqual(idsOf(friend, other));
      expect(await invitationsTo(other)).toEqual([]);
      expect(refusal(await other.get(`/v1/lobbies/${lobby.id}`))).toBe('404 lobby_not_found');
      expect(refusal(await other.post(`/v1/invitations/${invitation.id}/decline`))).toBe(
        '404 invitation_not_found',
      );
      ok(await member.delete(at(lobby, `/invitations/${other.user.id}`)));
      expect(notices).toEqual([]);
    }
  });

  it('that was withheld arrives if it is sent again once the block is lifted', async () => {
    const [host, member, blocked] = await guests(3, node);
    const lobby = await openLobby([host, member]);
    await block(host, blocked);
    const { id } = await invite(member, lobby, blocked);
    ok(await host.delete(`/v1/me/blocks/${blocked.user.id}`));
    const notices = await noticesFor(node, blocked);
    await invite(host, lobby, blocked);
    expect(await invitationsTo(blocked)).toMatchObject([{ id }]);
    expect(notices).toMatchObject([{ data: { invitation: { id } } }]);
  });

  it("to a rematch does not show the host's blocks either", async () => {
    const [host, member, blocked] = await guests(3, node);
    const lobby = await openLobby([host, member, blocked]);
    const match = await played(lobby, [host, member, blocked]);
    ok(await blocked.post(at(lobby, '/leave')));
    await block(host, blocked);
    expect(invitedIn(await rematch(member, match))).toEqual(idsOf(blocked));
    expect(await invitationsTo(blocked)).toEqual([]);
  });
});

it("shows a lobby's name in an invitation only to a follower of its sender, or once it is accepted", async () => {
  const [host, child, fan] = await guests(3, node);
  const lobby = await openLobby([host], { name: 'Free text' });
  ok(await host.put(`/v1/me/following/${child.user.id}`));
  ok(await fan.put(`/v1/me/following/${host.user.id}`));
  const notices = await noticesFor(node, child);
  const sent = await invite(host, lobby, child);
  await invite(host, lobby, fan);
  const names = [sent, ...(await invitationsTo(child)), ...(await invitationsTo(fan))].map(
    (one) => one.lobby.name,
  );
  expect(names).toEqual(['Free text', null, 'Free text']);
  expect(notices).toMatchObject([{ data: { invitation: { lobby: { name: null } } } }]);
  expect(ok(await child.post(`/v1/invitations/${sent.id}/accept`)).name).toBe('Free text');
});

it('ends a rematch offer when its maker leaves, and lets the next player make one', async () => {
  const [host, ada, bo] = await guests(3, node);
  const lobby = await openLobby([host, ada, bo]);
  const match = await played(lobby, [host, ada, bo]);
  await rematch(ada, match);
  expect(await invitationsTo(bo)).toHaveLength(1);
  ok(await ada.post(at(lobby, '/leave')));
  expect([await invitationsTo(host), await invitationsTo(bo)]).toEqual([[], []]);
  await rematch(host, match);
  expect(await invitationsTo(bo)).toMatchObject([{ from: host.user, rematchOf: match.id }]);
});

it('lists no lobby that a block or a ban keeps you from, and still fills the page', async () => {
  const [player, welcoming, blocker, blocked, banner] = await guests(5, node);
  const open = (players: Player[], body = {}) => openLobby(players, { visibility: 'public', ...body });
  const [welcome] = [
    await open([welcoming]),
    await open([blocker]),
    await open([blocked], { hostPlays: false }),
  ];
  const banning = await open([banner, player]);
  ok(await banner.delete(at(banning, '/seats/1?ban=true')));
  await block(blocker, player);
  await block(player, blocked);
  const first = async (api: Api) => ok(await api.get('/v1/lobbies?limit=1')).items[0].id;
  expect([await first(player), await first(node.api)]).toEqual([welcome.id, banning.id]);
});
