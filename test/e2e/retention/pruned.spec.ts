import { ok, type Player, refusal } from '../../../harness/api/api';
import { casesAbout, newModerator, report } from '../../../harness/api/moderation';
import { members } from '../../../harness/api/seating';
import { Socket } from '../../../harness/api/socket';
import { at, decide, pairing, reaches, started } from '../../../harness/api/tournaments';
import { eventually } from '../../../harness/eventually';
import { archived, finishedInOrder, newUsers, store } from '../../../harness/matches/archive';
import { consumed, pruneBefore } from '../../../harness/matches/pruning';
import { startNode, useNode } from '../../../harness/servers/app';
import { launch, settingsFor } from '../../../harness/servers/process';
import { Client } from '../../../src/client';
import { Pruner } from '../../../src/features/retention/pruner';
import { Database, newId } from '../../../src/infra';

jest.setTimeout(60_000);

const node = useNode();
const database = () => node.app.get(Database);
const DAY_MS = 86_400_000;
const READS = ['replay', 'analysis', 'chart.svg', 'stats', 'table', 'events?after=0'];
const exists = async (id: string) => (await database().match.count({ where: { id } })) === 1;

async function duels(count: number, daysAgo = 0) {
  const users = await newUsers(node, 2);
  const plan = { queue: 'casual', at: Date.now() - daysAgo * DAY_MS };
  const ids = await store(
    node,
    Array.from({ length: count }, () => finishedInOrder(users, plan)),
  );
  await consumed(node);
  return ids;
}

async function command(retain: string, ...args: string[]) {
  const { exited, output } = launch(
    { ...settingsFor(node.stores), RETAIN_MATCHES: retain },
    { args: ['prune', ...args] },
  );
  return { code: await exited, ...output };
}

it('knows no pruned match until it has pruned one', async () => {
  const { id } = finishedInOrder(await newUsers(node, 2)).setup;
  expect(refusal(await node.api.get(`/v1/matches/${id}`))).toBe('404 match_not_found');
});

it('counts with --dry-run, and prunes only what is old enough', async () => {
  const [[old], [recent]] = [await duels(2, 10), await duels(1, 8)];
  const guest = { id: newId('usr'), kind: 'guest' as const, displayName: 'Gone', createdAt: new Date(0) };
  await database().user.create({ data: guest });
  expect((await command('')).stdout).toMatch(/^Matches are kept for ever.*\nRemoved 1 guest /);
  expect((await command('9d', '--dry-run')).stdout).toMatch(/^Would prune 2 matches and 0 tournaments/);
  expect(await exists(old)).toBe(true);
  expect(await command('9d')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Pruned 2 matches/),
    stderr: expect.stringContaining('100%  2 of 2 matches'),
  });
  expect([await exists(old), await exists(recent)]).toEqual([false, true]);
});

it('prunes in the background only where the operator has asked', async () => {
  const [id] = await duels(1, 10);
  await node.app.get(Pruner).pruneOnOneNode();
  expect(await exists(id)).toBe(true);
  const other = await startNode(node.stores, { retainMatchesMs: 9 * DAY_MS });
  await other.app.get(Pruner).pruneOnOneNode();
  await other.close();
  expect(await exists(id)).toBe(false);
});

it('prunes each match once when several prune at the same time', async () => {
  await pruneBefore(node);
  await duels(130);
  const reports = await Promise.all([1, 2, 3].map(() => pruneBefore(node)));
  expect(reports.reduce((sum, { matches }) => sum + matches.pruned, 0)).toBe(130);
});

it('answers 410 wherever a pruned match is named, and 404 for a mistyped id', async () => {
  const [moderator, users] = [await newModerator(node), await newUsers(node, 2)];
  const { setup, events } = finishedInOrder(users);
  const ids = await store(node, [finishedInOrder(users), { setup: { ...setup, id: newId('mat') }, events }]);
  await consumed(node);
  await pruneBefore(node);
  // Only the id of an older release leaves a row.
  expect(await database().prunedMatchId.findMany()).toEqual([{ id: ids[1] }]);
  const client = new Client(node.url, { token: moderator.token });
  for (const id of ids) {
    const answers = [
      ...['', ...READS.map((read) => `/${read}`)].map((path) => node.api.get(`/v1/matches/${id}${path}`)),
      ...['ready', 'resign', 'pause', 'rematch'].map((act) => moderator.post(`/v1/matches/${id}/${act}`)),
      moderator.post(`/v1/mod/matches/${id}/void`, { reason: 'Too late' }),
    ];
    expect((await Promise.all(answers)).map(refusal)).toEqual(answers.map(() => '410 match_pruned'));
    await expect(client.table(id)).rejects.toMatchObject({ code: 'match_pruned' });
    const mistyped = id.slice(0, -1) + (id.endsWith('0') ? '1' : '0');
    expect(refusal(await node.api.get(`/v1/matches/${mistyped}`))).toBe('404 match_not_found');
  }
  client.close();
});

it('keeps the result of a match whose replay was deleted by hand', async () => {
  await pruneBefore(node);
  const [id] = await duels(2);
  await database().replay.delete({ where: { matchId: id } });
  ok(await node.api.get(`/v1/matches/${id}`));
  for (const read of READS)
    expect([read, refusal(await node.api.get(`/v1/matches/${id}/${read}`))]).toEqual([
      read,
      '410 match_pruned',
    ]);
  const body = await (await fetch(`${node.url}/v1/matches/export?replays=true`)).text();
  const lines = body
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map((line) => 'replay' in line)).toEqual([false, true]);
  expect((await pruneBefore(node)).matches.pruned).toBe(2);
});

it('takes a cursor of the feed across the gap', async () => {
  await pruneBefore(node);
  await duels(3, 10);
  const { nextCursor } = ok(await node.api.get('/v1/matches?status=ended&limit=1'));
  const ids = await duels(2);
  await pruneBefore(node, Date.now() - DAY_MS);
  const { items } = ok(await node.api.get(`/v1/matches?status=ended&cursor=${nextCursor}`));
  expect(items).toMatchObject(ids.map((id) => ({ id })));
});

it('keeps a match until every consumer has handled it', async () => {
  const where = { consumer: 'detection' };
  await database().checkpoint.update({ where, data: { retryAt: new Date(Date.now() + DAY_MS) } });
  const [id] = await store(node, [
    finishedInOrder(await newUsers(node, 2), { at: Date.now() - 10 * DAY_MS }),
  ]);
  expect((await command('9d')).stdout).toContain('1 match and 0 tournaments of that age must stay');

  const subject = JSON.stringify({ ...where, position: 1, fact: { matchId: id } });
  const setAside = { name: 'retry a fact', subject };
  await database().work.create({ data: { ...setAside, owner: '', dueAt: new Date(Date.now() + DAY_MS) } });
  await database().checkpoint.update({ where, data: { retryAt: null } });
  await consumed(node);
  expect((await pruneBefore(node)).matches.kept).toBe(1);
  await database().work.deleteMany({ where: setAside });
  await pruneBefore(node);
  expect(await exists(id)).toBe(false);
});

it('keeps a match until its webhooks are sent, and does not send one again afterwards', async () => {
  const [owner] = await members(1, node);
  const [subjectId] = await duels(1);
  const [now, later] = [new Date(), new Date(Date.now() + DAY_MS)];
  const webhook = {
    id: newId('whk'),
    userId: owner.user.id,
    url: 'http://127.0.0.1:9/',
    secret: '',
    events: [],
  };
  await database().webhook.create({ data: { ...webhook, createdAt: now, heldUntil: later } });
  const times = { occurredAt: now, createdAt: now, nextAttemptAt: later };
  const { id } = await database().webhookDelivery.create({
    data: { id: newId('msg'), webhookId: webhook.id, type: 'match.ended', subjectId, ...times },
  });
  expect((await pruneBefore(node)).matches).toEqual({ pruned: 0, kept: 1 });
  await database().webhookDelivery.update({ where: { id }, data: { status: 'failed', nextAttemptAt: null } });
  expect((await pruneBefore(node)).matches).toEqual({ pruned: 1, kept: 0 });
  expect(refusal(await owner.post(`/v1/me/webhooks/${webhook.id}/deliveries/${id}/resend`))).toBe(
    '410 match_pruned',
  );
});

it("prunes a closed case's reports, and keeps the case", async () => {
  const [moderator, [reporter, user]] = [await newModerator(node), await members(2, node)];
  ok(await report(reporter, user));
  const [{ id }] = await casesAbout(moderator, user);
  ok(await moderator.post(`/v1/mod/cases/${id}/close`, {}));
  await pruneBefore(node);
  expect(await database().report.count()).toBe(1);
  await database().case.update({ where: { id }, data: { closedAt: new Date(Date.now() - 2 * DAY_MS) } });
  await pruneBefore(node);
  expect(ok(await moderator.get(`/v1/mod/cases/${id}`))).toMatchObject({ status: 'closed', reports: [] });
});

it("keeps a running tournament's matches, and prunes it whole once it has ended", async () => {
  const players = await members(4, node);
  const tournament = await started(players[0], {}, players);
  const play = async (number: number) => {
    const found = await pairing(node.api, tournament, number);
    const seated = found.users.map(({ id }) => players.find(({ user }) => user.id === id));
    await decide(found, ...(seated as [Player, Player]));
    await archived(node, found.matchId!);
    await consumed(node);
  };
  await play(1);
  expect(await pruneBefore(node)).toEqual({
    matches: { pruned: 0, kept: 1 },
    tournaments: { pruned: 0, kept: 0 },
  });
  await play(2);
  await play(3);
  await reaches(node.api, tournament, { status: 'ended' });
  await eventually(async () => {
    await pruneBefore(node);
    expect(refusal(await players[0].get(at(tournament)))).toBe('404 tournament_not_found');
    expect([await database().match.count(), await database().tournamentPairing.count()]).toEqual([0, 0]);
  });
});

it('lets a lobby play on once its last match is pruned', async () => {
  const [host, guest] = await members(2, node);
  const { id } = ok(await host.post('/v1/lobbies', { visibility: 'public' }));
  ok(await guest.post(`/v1/lobbies/${id}/join`));
  const socket = await Socket.open(guest);
  const match = ok(await host.post(`/v1/lobbies/${id}/start`));
  await eventually(() =>
    expect(JSON.stringify(socket.frames)).toMatch(new RegExp(`"fixedDeal":false,"matchId":"${match.id}"`)),
  );
  await socket.close();
  ok(await guest.post(`/v1/matches/${match.id}/resign`));
  await eventually(async () => {
    await pruneBefore(node);
    expect(refusal(await host.get(`/v1/matches/${match.id}`))).toBe('410 match_pruned');
  });
  expect(ok(await node.api.get('/v1/lobbies')).items).toMatchObject([{ id, matchId: null }]);
  expect(ok(await host.post(`/v1/lobbies/${id}/start`)).id).not.toBe(match.id);
});

it('does not show a moderator the note on their own voided match once it is pruned', async () => {
  const [player, judge, [other]] = [
    await newModerator(node),
    await newModerator(node),
    await newUsers(node, 1),
  ];
  const [id] = await store(node, [finishedInOrder([player.user, other])]);
  await consumed(node);
  ok(await judge.post(`/v1/mod/matches/${id}/void`, { reason: 'Says the reporter' }));
  await eventually(async () => {
    await pruneBefore(node);
    expect(await exists(id)).toBe(false);
  });
  expect(ok(await player.get('/v1/mod/log?action=void_match')).items).toMatchObject([
    { refId: id, note: null },
  ]);
});
