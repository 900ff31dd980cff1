import { login, newBotAccount, newUsername, PASSWORD, withKey } from '../../../harness/api/accounts';
import { type Api, ok, type Player } from '../../../harness/api/api';
import { newGroup } from '../../../harness/api/groups';
import { at, endMatch, invite, openLobby, startMatch } from '../../../harness/api/lobby';
import { casesAbout, newModerator, report, sanction } from '../../../harness/api/moderation';
import { codeRequest, postForm, withApp } from '../../../harness/api/oauth';
import type { Receiver } from '../../../harness/api/receiver';
import { enqueue, guests, TICKETS } from '../../../harness/api/seating';
import { Socket } from '../../../harness/api/socket';
import { organise, pairing, started, TOURNAMENTS } from '../../../harness/api/tournaments';
import { eventually } from '../../../harness/eventually';
import type { TestNode } from '../../../harness/servers/app';
import type { Lobby, Tournament } from '../../../src/client';
import type { Match } from '../../../src/core/wire';
import { subscribe } from '../../support/webhooks';
import type { Known } from './requests';

/** Texts that must not be shown, by what they are. */
export type Secrets = Record<string, string>;

export interface Outsider {
  api: Api;
  sockets: Socket[];
  /** What it can name besides what everybody can. */
  known: Known;
  secrets: () => Secrets;
}

async function play(host: Player, lobby: Lobby, players: Player[]) {
  const match = ok(await host.post(at(lobby, '/start'))) as Match;
  await endMatch(match, players);
  await eventually(async () => ok(await host.get(`/v1/matches/${match.id}/replay`)));
  return match;
}

/** One host's private lobbies, tournaments and matches, some public ones, and ways to be outside them. */
export async function newWorld(node: TestNode, receiver: Receiver) {
  const host = await node.api.register(newUsername());
  const moderator = await newModerator(node);
  const [ada, bo, cy, di, ed, flo, inviter, pal, reported] = await guests(9, node);
  const hosted = (players: Player[], body: object) =>
    openLobby([host, ...players], { hostPlays: false, ...body });

  const gone = await node.api.guest('Vanished Wren');
  const open = await hosted([ada, gone], { visibility: 'public' });
  const openMatch = await play(host, open, [ada, gone]);
  const running = await startMatch([ada, bo], { visibility: 'public' });

  const closed = await openLobby([host, cy], { name: 'Hidden Heron' });
  const closedMatch = await play(host, closed, [host, cy]);
  const opened = await hosted([di, ed], {});
  const openedMatch = await play(host, opened, [di, ed]);
  ok(await host.patch(at(opened), { visibility: 'public' }));
  const cup = await started(host, { name: 'Hidden Cup' }, await guests(2, node));
  const cupMatchId = (await pairing(host, cup, 1)).matchId!;
  const [listed, listedCup] = [
    await hosted([flo], { visibility: 'public' }),
    await organise(host, { visibility: 'public' }),
  ];
  const openCup = await organise(host, { visibility: 'public' });

  // Its match runs, so that no call can accept an invitation, which would rightly show the name.
  const inviting = await openLobby([inviter, pal], { name: 'Meet me outside', rules: { turnMs: 600_000 } });
  const { id: keptRunning } = ok(await inviter.post(at(inviting, '/start'))) as Match;
  for (const player of [inviter, pal]) ok(await player.post(`/v1/matches/${keptRunning}/ready`));

  const bot = await newBotAccount(host);
  const ticket = await enqueue(reported, 'casual');
  ok(await reported.delete(`${TICKETS}/${ticket.id}`));
  ok(await report(cy, reported));
  const webhook = await subscribe(host, receiver);
  await withApp(host, 'identity');
  const firstId = async (who: Player, path: string) => ok(await who.get(path)).items[0].id as string;
  const device = ok(await postForm(node.api, '/oauth/device_authorization', { client_id: 'Slap Stats' }));
  const users = [host.user.id, cy.user.id, gone.user.id];
  const known: Known = {
    ...Object.fromEntries(Object.entries(codeRequest().query).map(([name, value]) => [name, [value]])),
    idOrCode: [
      closed.id,
      opened.id,
      listed.id,
      listed.code,
      cup.id,
      listedCup.id,
      listedCup.code,
      openCup.id,
    ],
    tournamentId: [cup.id],
    matchId: [openMatch.id, running.id],
    invitationId: [(await invite(inviter, inviting, host)).id],
    idOrUsername: [...users, bot.user.id],
    user: users,
    opponent: [cy.user.id],
    seat: [1],
    number: [1],
    queue: ['duel'],
    ticketId: [ticket.id],
    id: [(await casesAbout(moderator, reported))[0].id, (await sanction(moderator, reported)).id],
    keyId: [await firstId(host, `/v1/me/bots/${bot.user.id}/keys`)],
    signInId: [await firstId(host, '/v1/me/sign-ins')],
    appId: [await firstId(host, '/v1/me/apps')],
    group: [(await newGroup(host, [cy])).id],
    key: [ok(await host.put('/v1/me/data/settings', { value: true })).key],
    webhookId: [webhook.id],
    deliveryId: [(await webhook.test()).id],
    search: [host.user.username],
    // In place of the spec's example, which the node would call.
    url: [receiver.url],
    reason: ['cheating'],
    format: ['knockout'],
    grant_type: ['authorization_code'],
    code: ['BCDF-GHJK-MNPQ-RSTV'],
    code_verifier: [codeRequest().grant.code_verifier],
    user_code: [device.user_code],
    username: [newUsername()],
    password: [PASSWORD],
    currentPassword: [PASSWORD],
    newPassword: [PASSWORD],
    provider: ['school'],
  };

  const codes: Secrets = { "a private lobby's code": closed.code, "a private tournament's code": cup.code };
  const names = {
    "a stranger's lobby's name": inviting.name!,
    "a deleted user's name": gone.user.displayName,
  };
  const contents = {
    ...names,
    "a private lobby's name": closed.name!,
    "a private lobby's match": closedMatch.id,
    'the private match of a lobby that turned public': openedMatch.id,
    'the name of a lobby that turned private': 'Hidden Lark',
    "a private tournament's name": cup.name,
    "a private tournament's match": cupMatchId,
    'the name of a tournament that turned private': 'Hidden Shield',
  };
  const everything = () => ({ ...codes, ...contents });
  const toReader = () => ({ ...codes, ...names, "an inviting lobby's code": inviting.code });

  async function outsider(api: Api, secrets: () => Secrets, more: Known = {}): Promise<Outsider> {
    const sockets = [await Socket.open(api), await Socket.open(api, { compact: true })];
    for (const socket of sockets) await socket.request('watch', { idOrCode: listedCup.id });
    return { api, sockets, secrets, known: { token: [api.token ?? 'none'], ...more } };
  }
  async function newUser() {
    const player = await node.api.register(newUsername());
    const { id } = await invite(inviter, inviting, player);
    return { player, more: { invitationId: [id], idOrCode: [...known.idOrCode!, inviting.id] } };
  }
  /** Its token is refused, so its socket is one that has not signed in. */
  async function shutOut({ token }: { token: string }) {
    return { ...(await outsider(node.api, everything, { token: [token] })), api: node.api.as(token) };
  }
  ok(await gone.post(at(open, '/leave')));
  ok(await gone.delete('/v1/me'));

  const outsiders: Record<string, () => Promise<Outsider>> = {
    nobody: () => outsider(node.api, everything),
    'a stranger': async () => {
      const { player, more } = await newUser();
      return outsider(player, everything, more);
    },
    'a read key': async () => outsider(await withKey(host, ['read']), toReader),
    'a read app': async () => outsider(await withApp(host, 'read'), toReader),
    'a blocked user': async () => {
      const { player, more } = await newUser();
      ok(await host.put(`/v1/me/blocks/${player.user.id}`));
      const result = await outsider(player, everything, more);
      await cy.post(at(closed, '/invitations'), { user: player.user.id });
      return result;
    },
    'a user banned from the lobby': async () => {
      const { player, more } = await newUser();
      const { seats } = ok(await player.post(at(closed, '/join'))) as Lobby;
      ok(await host.delete(at(closed, `/seats/${seats.length - 1}?ban=true`)));
      const secrets = () =>
        Object.fromEntries(Object.entries(everything()).filter(([, text]) => text !== closed.code));
      return outsider(player, secrets, { ...more, idOrCode: [...more.idOrCode, closed.code] });
    },
    'a banned user': async () => {
      const { player } = await newUser();
      ok(await player.post(at(closed, '/join')));
      await sanction(moderator, player);
      await eventually(async () => expect(ok(await host.get(at(closed))).seats).toHaveLength(2));
      return shutOut(player);
    },
    'a banned user who has logged in': async () => {
      const { player } = await newUser();
      await sanction(moderator, player);
      const refused = await login(node.api, player.user.username);
      expect(refused.body).toMatchObject({ code: 'banned', token: expect.any(String) });
      return shutOut(refused.body as { token: string });
    },
    'a deleted user': () => shutOut(gone),
  };

  /** Call it once the outsiders' sockets are open, so that they get whatever it pushes. */
  async function turnPrivate() {
    const lobby = ok(await host.patch(at(listed), { visibility: 'private', name: 'Hidden Lark' })) as Lobby;
    const changes = { visibility: 'private', name: 'Hidden Shield' };
    const tournament = ok(await host.patch(`${TOURNAMENTS}/${listedCup.id}`, changes)) as Tournament;
    if (lobby.code !== listed.code) codes['the code of a lobby that turned private'] = lobby.code;
    if (tournament.code !== listedCup.code)
      codes['the code of a tournament that turned private'] = tournament.code;
    ok(await host.patch(at(closed), { maxSeats: 11 }));
    const socket = await Socket.open(host);
    await socket.send('watch', { idOrCode: listedCup.id });
    ok(await host.patch(`${TOURNAMENTS}/${listedCup.id}`, { breakMs: 1 }));
    await socket.frame(
      ({ event, data }) => event === 'scoreboard.updated' && (data.tournament as Tournament).breakMs === 1,
    );
  }

  const insiders = [host, inviter, di];
  return { known, outsiders, turnPrivate, everything, insiders };
}
