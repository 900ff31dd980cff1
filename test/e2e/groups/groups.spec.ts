import { login, newUsername, PASSWORD } from '../../../harness/api/accounts';
import { newAdmin } from '../../../harness/api/admin';
import { ok, type Player, refusal } from '../../../harness/api/api';
import { at, enrol, newClass, newGroup, signIn } from '../../../harness/api/groups';
import { at as atLobby, endMatch, invite, openLobby, startMatch } from '../../../harness/api/lobby';
import { newModerator } from '../../../harness/api/moderation';
import { allPages } from '../../../harness/api/pages';
import { enqueue, guests, idsOf, matchFor, members, seatedIn, TICKETS } from '../../../harness/api/seating';
import { at as atCup, organise, standingsOf, TOURNAMENTS } from '../../../harness/api/tournaments';
import { eventually } from '../../../harness/eventually';
import { useNode } from '../../../harness/servers/app';
import type { GroupMember, ManagedAccount } from '../../../src/client';
import { setRole } from '../../../src/features/accounts';
import { Database } from '../../../src/infra';
import { newClient } from '../../support/sdk';

const node = useNode({ rateLimits: true });
const CSV = { 'Content-Type': 'text/csv' };
const CUP = { name: 'Cup', format: 'knockout' };
const idOf = ({ user }: { user: { id: string } }) => user.id;

describe('a group', () => {
  it('admits by its code, which only leaders see, and shuts out whoever is removed', async () => {
    const [[leader, ada], [guest]] = [await members(2, node), await guests(1, node)];
    expect(refusal(await guest.post('/v1/groups', { name: 'Club' }))).toBe('403 registration_required');
    const group = await newGroup(leader, [ada]);
    expect(refusal(await guest.post(at(group, '/join')))).toBe('404 group_not_found');
    const joined = ok(await guest.post(`/v1/groups/${group.code.toLowerCase()}/join`));
    expect(joined).toMatchObject({ code: '', memberCount: 3, leaderIds: idsOf(leader) });
    expect(ok(await guest.get('/v1/me/groups')).items).toEqual([joined]);
    expect(ok(await guest.get('/v1/me/export')).groups).toEqual([joined]);
    expect((await allPages<GroupMember>(ada, at(group, '/members?limit=2'))).map(idOf)).toEqual(
      idsOf(leader, ada, guest),
    );

    expect(refusal(await ada.delete(at(group, `/members/${guest.user.id}`)))).toBe('403 not_leader');
    ok(await leader.delete(at(group, `/members/${guest.user.id}`)));
    expect(refusal(await guest.post(`/v1/groups/${group.code}/join`))).toBe('404 group_not_found');
    expect(refusal(await leader.post(at(group, '/leave')))).toBe('409 last_leader');
    ok(await leader.patch(at(group, `/members/${ada.user.id}`), { role: 'leader' }));
    ok(await leader.post(at(group, '/leave')));
  });

  it('ranks its members by their results against each other', async () => {
    const [leader, ada, stranger] = await members(3, node);
    const group = await newGroup(leader, [ada]);
    for (const players of [
      [ada, leader],
      [leader, stranger],
    ]) {
      await endMatch(await startMatch(players), players);
      await eventually(async () =>
        expect(ok(await players[1]!.get('/v1/users/me/opponents')).items).not.toEqual([]),
      );
    }
    expect(await allPages(ada, at(group, '/leaderboard?limit=1'))).toMatchObject([
      { rank: 1, user: { id: ada.user.id }, points: 1, wins: 1, losses: 0 },
      { rank: 2, user: { id: leader.user.id }, points: 0, wins: 0, losses: 1 },
    ]);
  });

  it('outlives its leader, unless that would orphan managed accounts', async () => {
    const [leader, [ada]] = [await node.api.register(newUsername()), await members(1, node)];
    const group = await newGroup(leader, [ada]);
    const [kari] = await enrol(leader, group, ['Kari']);
    expect(refusal(await leader.delete('/v1/me', { password: PASSWORD }))).toBe('409 last_leader');
    ok(await leader.delete(at(group, `/accounts/${kari.user.username}`)));
    ok(await leader.delete('/v1/me', { password: PASSWORD }));
    expect(ok(await ada.get(at(group)))).toMatchObject({ leaderIds: idsOf(ada), memberCount: 1 });
  });

  it('deletes its managed accounts when it ends, and no others', async () => {
    const { teacher, group, kari, ola } = await newClass(node);
    await startMatch([kari, ola]);
    expect(refusal(await teacher.delete(at(group, '/accounts/me')))).toBe('404 account_not_found');
    ok(await teacher.delete(at(group)));
    expect(refusal(await kari.get('/v1/me'))).toBe('401 unauthorized');
    expect(ok(await node.api.get(`/v1/users/${kari.user.id}`)).username).toBeNull();
    expect(ok(await teacher.get('/v1/me/groups')).items).toEqual([]);
  });

  it('has tournaments that only members see and enter', async () => {
    const { teacher, group, kari, ola } = await newClass(node);
    const [stranger, helper] = await members(2, node);
    const body = { ...CUP, groupId: group.id };
    expect(refusal(await stranger.post(TOURNAMENTS, body))).toBe('404 group_not_found');
    expect(refusal(await kari.post(TOURNAMENTS, body))).toBe('403 not_leader');
    expect(refusal(await teacher.post(TOURNAMENTS, { ...body, visibility: 'public' }))).toBe(
      '400 invalid_request',
    );
    const cup = await organise(teacher, { ...body, enterAll: true });
    expect(cup).toMatchObject({ groupId: group.id, playerCount: 2 });
    expect(refusal(await teacher.patch(atCup(cup), { visibility: 'public' }))).toBe('400 invalid_request');
    expect(refusal(await stranger.post(atCup(cup, '/join')))).toBe('403 not_admitted');
    expect(refusal(await stranger.get(atCup(cup, '/standings')))).toBe('404 tournament_not_found');

    ok(await helper.post(`/v1/groups/${group.code}/join`));
    expect(ok(await helper.get(at(group, '/tournaments'))).items).toEqual([cup]);
    ok(await helper.post(`${TOURNAMENTS}/${cup.id}/join`));
    expect((await standingsOf(kari, cup)).map(idOf)).toEqual(idsOf(kari, ola, helper));
    ok(await helper.post(at(group, '/leave')));
    await eventually(async () => expect((await standingsOf(kari, cup)).map(idOf)).toEqual(idsOf(kari, ola)));
  });

  it('has its tournaments run by those who lead it now', async () => {
    const { teacher, group, kari, ola } = await newClass(node);
    const [substitute] = await members(1, node);
    ok(await substitute.post(`/v1/groups/${group.code}/join`));
    const member = at(group, `/members/${substitute.user.id}`);
    ok(await teacher.patch(member, { role: 'leader' }));
    const cup = await organise(substitute, { ...CUP, groupId: group.id, enterAll: true });

    ok(await teacher.patch(member, { role: 'member' }));
    expect(refusal(await substitute.patch(atCup(cup), { name: 'Mine' }))).toBe('403 not_organiser');
    ok(await teacher.delete(member));
    expect(refusal(await substitute.delete(atCup(cup, `/players/${kari.user.id}`)))).toBe(
      '403 not_organiser',
    );
    expect(refusal(await ola.post(atCup(cup, '/start')))).toBe('403 not_organiser');
    expect(ok(await teacher.post(atCup(cup, '/start'))).status).toBe('running');
  });
});

describe('a class list', () => {
  it('makes a class of 30, who all sign in at once from one address', async () => {
    const [teacher] = await members(1, node);
    const names = Array.from({ length: 30 }, (_, n) => `Bjørn ${String.fromCharCode(65 + (n % 26))}.`);
    const file = ['Navn;Merknad', ...names.map((name) => `${name};${'x'.repeat(1_000)}`)].join('\r\n');
    const answer = await teacher.post(at(await newGroup(teacher), '/accounts'), file, CSV);
    expect(answer.status).toBe(201);
    const accounts = answer.body.items as ManagedAccount[];
    expect(accounts.map(({ user }) => user.displayName)).toEqual(names);
    expect(accounts[0]!.user.username).toMatch(/^bjorn[2-9]+$/);
    expect(accounts[0]!.password).toMatch(/^([a-z]+-){3}[2-9]{2}$/);
    // Each gets it wrong once.
    await Promise.all(accounts.map(({ user }) => login(node.api, user.username, 'tiger-moon')));
    const pupils = await Promise.all(accounts.map((account) => signIn(node.api, account)));
    for (const pupil of pupils) expect(ok(await pupil.get('/v1/me')).id).toBe(pupil.user.id);
  }, 120_000);

  it('makes nobody twice, and nobody if a row is bad', async () => {
    const [teacher] = await members(1, node);
    const group = await newGroup(teacher);
    const send = (file: string) => teacher.post(at(group, '/accounts'), file, CSV);
    expect((await send('name\nEmma\nAdmin')).body.detail).toContain('row 3');
    expect(ok(await teacher.get(at(group))).memberCount).toBe(1);

    const answers = await Promise.all([send('Emma\nEmma'), send('Emma\nEmma')]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 201]);
    const first = answers.find(({ status }) => status === 201)!.body.items as ManagedAccount[];
    expect(ok(await send('EMMA\nPer\nEmma')).items).toEqual([
      { ...first[0], password: null },
      { user: expect.objectContaining({ displayName: 'Per' }), password: expect.any(String) },
      { ...first[1], password: null },
    ]);
    await signIn(node.api, first[1]!);
    expect((await send('x'.repeat(140_000))).body.detail).toContain('131072');
  });

  it('gives a sheet whose passwords work, until a leader resets them', async () => {
    const { teacher, group, kari, ola } = await newClass(node);
    const { text } = await teacher.post(at(group, '/accounts.html'), { names: ['<b>Per</b>'] });
    expect(text).toContain('&lt;b&gt;Per');
    const [username, password] = [...text.matchAll(/<code>(.+?)</g)].map(([, code]) => code!);
    ok(await login(node.api, username!, password));

    expect(refusal(await ola.post(at(group, `/accounts/${kari.user.id}/password`)))).toBe(
      '403 managed_account',
    );
    await signIn(node.api, ok(await teacher.post(at(group, `/accounts/${kari.user.id}/password`))));
    expect([(await kari.get('/v1/me')).status, (await ola.get('/v1/me')).status]).toEqual([401, 200]);
    expect((await teacher.post(at(group, '/passwords.html'))).text.match(/<section>/g)).toHaveLength(3);
    expect(refusal(await login(node.api, username!, password))).toBe('401 unauthorized');
  });

  it('goes through the SDK as names or as a file', async () => {
    const [teacher] = await members(1, node);
    const client = newClient(node.url, teacher.token);
    const group = await client.createGroup('Class 7B');
    const [made] = await group.addAccounts(Buffer.from('navn\nÅse', 'latin1'));
    expect(await group.addAccounts(['Åse'])).toEqual([{ user: made!.user, password: null }]);
    expect(await group.addAccountsSheet(['Per'])).toContain('<code>per');
    await signIn(node.api, await group.resetPassword(made!.user.id));
    expect(await group.members()).toHaveLength(3);
    expect(await group.leaderboard()).toHaveLength(3);
    const cup = await group.createTournament({ name: 'Cup', format: 'knockout', enterAll: true });
    expect(cup.state.playerCount).toBe(2);
    await group.end();
  });
});

describe('a managed account', () => {
  let room: Awaited<ReturnType<typeof newClass>>;
  let stranger: Player;
  beforeEach(async () => {
    [room, [stranger]] = [await newClass(node), await members(1, node)];
  });

  it('is found by its group and by moderators, and to strangers does not exist', async () => {
    const { id, username } = room.kari.user;
    const finds = async (who: Player) => [
      (await who.get(`/v1/users/${username!.toUpperCase()}`)).status,
      (await who.get(`/v1/users/${id}/stats`)).status,
      ok(await who.get(`/v1/users?search=${username}`)).items.length,
      ok(await who.get(`/v1/users?ids=${id}`)).items.length,
    ];
    expect(await finds(room.ola)).toEqual([200, 200, 1, 1]);
    expect(await finds(await newModerator(node))).toEqual([200, 200, 1, 1]);
    expect(await finds(stranger)).toEqual([404, 404, 0, 0]);
    expect(refusal(await stranger.put(`/v1/me/following/${id}`))).toBe('404 user_not_found');
    const lobby = await openLobby([stranger]);
    expect(refusal(await stranger.post(atLobby(lobby, '/invitations'), { user: username }))).toBe(
      '404 user_not_found',
    );
    ok(await room.ola.put(`/v1/me/following/${id}`));
  });

  it('is refused whatever would show it to strangers, or take it from its leaders', async () => {
    const { teacher, group, kari } = room;
    const [theirs, open] = [
      await openLobby([stranger]),
      await openLobby([teacher], { visibility: 'public' }),
    ];
    const answers = [
      await kari.post(atLobby(theirs, '/join')),
      await kari.post(atLobby(open, '/join')),
      await teacher.post(atLobby(open, '/invitations'), { user: kari.user.id }),
      await kari.post('/v1/lobbies', { visibility: 'public' }),
      await kari.put(`/v1/me/following/${stranger.user.id}`),
      await kari.post(atCup(await organise(teacher), '/join')),
      await kari.post(TOURNAMENTS, CUP),
      await kari.post(TICKETS, { queue: 'duel' }),
      await kari.post('/v1/me/bots', { username: newUsername() }),
      await kari.patch('/v1/me', { displayName: 'Ola Hansen' }),
      await kari.delete('/v1/me'),
      await kari.post(at(group, '/leave')),
      await kari.post('/v1/groups', { name: 'Mine' }),
      await kari.post(`/v1/groups/${(await newGroup(stranger)).code}/join`),
    ];
    expect(answers.map(refusal)).toEqual(answers.map(() => '403 managed_account'));
    expect(ok(await kari.get('/v1/lobbies')).items).toEqual([]);
    expect(ok(await kari.get('/v1/me/export')).groups).toHaveLength(1);
  });

  it("keeps strangers out of its teacher's lobby, though they have the code", async () => {
    const lobby = await openLobby([room.teacher, room.kari]);
    expect(refusal(await stranger.get(atLobby(lobby)))).toBe('404 lobby_not_found');
    expect(refusal(await stranger.post(atLobby(lobby, '/join')))).toBe('403 managed_account');
    expect(refusal(await room.teacher.patch(atLobby(lobby), { visibility: 'public' }))).toBe(
      '403 managed_account',
    );
    ok(await room.ola.post(atLobby(lobby, '/join')));
  });

  it('meets only its group in a queue, in a match that is not listed', async () => {
    const { kari, ola } = room;
    const waiting = await enqueue(stranger, 'casual');
    const [ticket] = [await enqueue(kari, 'casual'), await enqueue(ola, 'casual')];
    const match = await matchFor(kari, ticket);
    expect(seatedIn(match)).not.toContain(stranger.user.id);
    expect((await node.api.get('/v1/matches?status=playing&limit=200')).text).not.toContain(match.id);
    ok(await stranger.delete(`${TICKETS}/${waiting.id}`));
  });

  it('gets no role, which a leader could take by resetting its password', async () => {
    for (const role of ['moderator', 'admin'] as const) {
      const granting = setRole(node.app.get(Database), room.kari.user.id, role, true);
      await expect(granting).rejects.toThrow('A managed account cannot have a role');
    }
  });

  it('loses a follower who leaves the group, whomever it may meet', async () => {
    const { teacher, group, kari, ola } = room;
    ok(await teacher.patch(at(group), { meets: 'anyone' }));
    ok(await stranger.post(`/v1/groups/${group.code}/join`));
    for (const follower of [stranger, ola]) ok(await follower.put(`/v1/me/following/${kari.user.id}`));
    ok(await stranger.post(at(group, '/leave')));
    await eventually(async () =>
      expect(ok(await kari.get('/v1/me/followers')).items.map(idOf)).toEqual(idsOf(ola)),
    );
  });

  it('meets others while a leader allows it, and is parted from them afterwards', async () => {
    const { teacher, group, kari } = room;
    ok(await teacher.patch(at(group), { meets: 'anyone' }));
    const lobby = await openLobby([stranger], { visibility: 'public' });
    expect(refusal(await stranger.post(atLobby(lobby, '/invitations'), { user: kari.user.id }))).toBe(
      '403 invitations_refused',
    );
    expect(refusal(await stranger.put(`/v1/me/following/${kari.user.id}`))).toBe('403 managed_account');
    expect(refusal(await stranger.get(`/v1/users/${kari.user.username}`))).toBe('404 user_not_found');
    expect(refusal(await kari.post(TICKETS, { queue: 'duel' }))).toBe('403 managed_account');
    ok(await kari.put(`/v1/me/following/${stranger.user.id}`));
    ok(await kari.post(atLobby(lobby, '/join')));
    const cup = await organise(stranger, {}, [kari]);

    ok(await teacher.patch(at(group), { meets: 'group' }));
    await eventually(async () => {
      expect(seatedIn(ok(await stranger.get(atLobby(lobby))))).toEqual(idsOf(stranger));
      expect(await standingsOf(stranger, cup)).toEqual([]);
      expect(ok(await stranger.get('/v1/me/followers')).items).toEqual([]);
    });
  });
});

describe('where registration is off', () => {
  const closed = useNode({ registration: false });

  it('only an admin, or a user whom an admin allows, makes accounts', async () => {
    const [admin, [teacher]] = [await newAdmin(closed), await members(1, closed)];
    await enrol(admin, await newGroup(admin), ['Kari']);
    const group = await newGroup(teacher);
    const add = () => teacher.post(at(group, '/accounts'), { names: ['Ola'] });
    const permission = `/v1/admin/users/${teacher.user.id}/makes-accounts`;
    expect(refusal(await add())).toBe('403 registration_closed');
    ok(await admin.put(permission));
    ok(await add());
    ok(await admin.delete(permission));
    expect(refusal(await add())).toBe('403 registration_closed');
    const log = ok(await admin.get(`/v1/mod/log?user=${teacher.user.id}`)).items;
    expect(log).toMatchObject([{ action: 'disallow_accounts' }, { action: 'allow_accounts' }]);
  });
});

it('lets any user take invitations only from people they follow', async () => {
  const [ada, bo] = await guests(2, node);
  ok(await ada.patch('/v1/me', { invitationsFrom: 'following' }));
  expect(ok(await ada.get('/v1/me')).invitationsFrom).toBe('following');
  const lobby = await openLobby([bo]);
  expect(refusal(await bo.post(atLobby(lobby, '/invitations'), { user: ada.user.id }))).toBe(
    '403 invitations_refused',
  );
  ok(await ada.put(`/v1/me/following/${bo.user.id}`));
  await invite(bo, lobby, ada);
});
