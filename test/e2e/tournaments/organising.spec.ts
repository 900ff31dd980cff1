import { newBotAccount, newUsername } from '../../../harness/api/accounts';
import { ok, refusal } from '../../../harness/api/api';
import { allPages } from '../../../harness/api/pages';
import { guests, idsOf, members } from '../../../harness/api/seating';
import { Socket } from '../../../harness/api/socket';
import {
  at,
  decide,
  organise,
  pairing,
  reaches,
  standingsOf,
  started,
  TOURNAMENTS,
} from '../../../harness/api/tournaments';
import { useNode } from '../../../harness/servers/app';
import type { Tournament } from '../../../src/client';
import { COMPETITIVE_RULES } from '../../../src/core/catalog';
import { TOURNAMENT_LIMITS } from '../../../src/features/tournaments/limits';
import { Database } from '../../../src/infra';

const node = useNode();
const database = () => node.app.get(Database);
afterEach(() => Socket.closeAll());

describe('making a tournament', () => {
  it('needs only a name, a format and a length, and does not enter the organiser', async () => {
    const organiser = await node.api.guest();
    const answer = await organiser.post(TOURNAMENTS, { name: ' Class 7B ', format: 'Swiss', rounds: 4 });
    expect(answer.status).toBe(201);
    expect(answer.body).toMatchObject({
      ...{
        name: 'Class 7B',
        format: 'swiss',
        status: 'open',
        visibility: 'private',
        organiserId: organiser.user.id,
      },
      ...{
        admits: ['guest', 'registered'],
        rules: COMPETITIVE_RULES,
        seatCount: 2,
        round: 0,
        playerCount: 0,
      },
    });
    expect(ok(await organiser.get('/v1/me')).activity).toBeNull();
  });

  it.each([
    [{ format: 'arena' }, 'durationMs must be given'],
    [{ format: 'swiss' }, 'rounds must be given'],
    [{ format: 'swiss', rounds: 3, seatCount: 4 }, 'seatCount must be 2'],
    [{ rounds: 3 }, 'rounds is only for the format swiss, and knockout takes bestOf'],
    [{ bestOf: 2 }, 'bestOf must be 1, 3 or 5'],
    [{ seatCount: 7 }, 'seatCount must be'],
    [{ admits: [] }, 'admits must be'],
    [{ name: ' ' }, 'name must be'],
    [{ name: 'Rottesmell Official' }, 'it is reserved'],
    [{ startsAt: '2020-01-01T10:00Z' }, 'startsAt must be in the coming year'],
    [{ startsAt: '2020-01-01' }, 'a date alone is ambiguous'],
    [{ startsAt: '2020-01-01 10:00' }, 'it has no time zone'],
  ])('refuses %j', async (body, detail) => {
    const answer = await (
      await node.api.guest()
    ).post(TOURNAMENTS, { name: 'Cup', format: 'knockout', ...body });
    expect(refusal(answer)).toBe('400 invalid_request');
    expect(answer.body.detail).toContain(detail);
  });

  it('can be changed by its organiser until it starts', async () => {
    const [organiser, ...players] = await guests(3, node);
    const cup = await organise(organiser, { preset: 'everything' }, players);
    expect(cup.rules).toMatchObject({ penaltyCards: 2, cardLimit: 600, timeBankMs: 30_000, reshuffle: true });
    expect(refusal(await players[0].patch(at(cup), { bestOf: 3 }))).toBe('403 not_organiser');
    expect(ok(await organiser.patch(at(cup), { name: 'Final', bestOf: 3, rules: { paceMs: 50 } }))).toEqual({
      ...cup,
      ...{ name: 'Final', bestOf: 3, rules: { ...cup.rules, paceMs: 50 }, version: cup.version + 1 },
    });
    ok(await organiser.post(at(cup, '/start')));
    expect(refusal(await organiser.patch(at(cup), { bestOf: 5 }))).toBe('409 tournament_started');
  });

  it('is limited for each organiser, at a time and in a day', async () => {
    const { organised, organisedInADay } = TOURNAMENT_LIMITS;
    const organiser = await node.api.guest();
    const create = () => organiser.post(TOURNAMENTS, { name: 'Cup', format: 'knockout' });
    const answers = await Promise.all(Array.from({ length: organised + 1 }, create));
    expect(answers.filter(({ status }) => status !== 201).map(refusal)).toEqual(['409 too_many_tournaments']);

    const where = { organiserId: organiser.user.id };
    await database().tournament.updateMany({ where, data: { status: 'cancelled' } });
    const row = await database().tournament.findFirstOrThrow({ where });
    const copies = Array.from({ length: organisedInADay - organised - 1 }, (_, n) => `${row.id}${n}`);
    await database().tournament.createMany({
      data: copies.map((id) => ({ ...row, rules: {}, id, code: id })),
    });
    ok(await create());
    expect(refusal(await create())).toBe('429 rate_limited');
  });
});

describe('finding one', () => {
  it('takes a code however it is typed, and a private id from members only', async () => {
    const [organiser, player, stranger] = await guests(3, node);
    const cup = await organise(organiser, {}, [player]);
    const typed = `${cup.code.slice(0, 4)}-${cup.code.slice(4)}%20`.toLowerCase();
    expect(ok(await node.api.get(at({ code: typed })))).toEqual(cup);
    for (const path of ['', '/standings', '/pairings', '/log', '/standings.csv', '/chart.svg']) {
      const byId = at({ code: cup.id }, path);
      expect(refusal(await stranger.get(byId))).toBe('404 tournament_not_found');
      for (const member of [organiser, player]) ok(await member.get(byId));
    }
    expect(refusal(await stranger.post(at({ code: cup.id }, '/join')))).toBe('404 tournament_not_found');
  });

  it('lists the public ones, and your own', async () => {
    const [organiser, player] = await guests(2, node);
    const hidden = await organise(organiser, {}, [player]);
    const shown = await organise(organiser, { visibility: 'public' });
    const dropped = await organise(player, { visibility: 'public' });
    ok(await player.post(at(dropped, '/cancel')));
    const ids = async (path: string) => (await allPages<Tournament>(player, path)).map(({ id }) => id);
    expect(await allPages(node.api, `${TOURNAMENTS}?limit=1`)).toEqual([shown]);
    expect(await ids(`${TOURNAMENTS}?status=cancelled`)).toEqual([dropped.id]);
    expect(await ids('/v1/me/tournaments?limit=1')).toEqual([dropped.id, hidden.id]);
    expect(await ids('/v1/me/tournaments?status=open')).toEqual([hidden.id]);
  });
});

describe('entering', () => {
  it('is safe to repeat, and leaving before the start leaves no trace', async () => {
    const [organiser, a, b, c] = await guests(4, node);
    const cup = await organise(organiser, {}, [a, b, c]);
    expect(ok(await a.post(at(cup, '/join')))).toEqual(cup);
    for (let times = 0; times < 2; times++)
      expect(ok(await a.post(at(cup, '/withdraw'))).playerCount).toBe(2);
    expect(await standingsOf(a, cup)).toMatchObject([
      { rank: 1, seed: 1, user: b.user },
      { rank: 2, seed: 2, user: c.user },
    ]);
    const { nextCursor } = ok(await a.get(at(cup, '/standings?limit=1')));
    for (const query of [`cursor=${nextCursor}`, `user=${c.user.id}`])
      expect(ok(await a.get(at(cup, `/standings?${query}`))).items).toMatchObject([{ rank: 2, seed: 2 }]);
  });

  it('is open to the kinds of user that it admits, and not across a block', async () => {
    const owner = await node.api.register(newUsername());
    const bot = await newBotAccount(owner);
    const [forBots, forPeople] = [await organise(owner, { admits: ['bot'] }), await organise(owner)];
    expect(refusal(await owner.post(at(forBots, '/join')))).toBe('403 not_admitted');
    expect(refusal(await bot.post(at(forPeople, '/join')))).toBe('403 not_admitted');
    ok(await bot.post(at(forBots, '/join')));
    const pest = await node.api.guest();
    ok(await owner.put(`/v1/me/blocks/${pest.user.id}`));
    expect(refusal(await pest.post(at(forPeople, '/join')))).toBe('403 blocked');
  });

  it('cannot be narrowed to leave out somebody who has entered', async () => {
    const [organiser, guest] = await guests(2, node);
    const cup = await organise(organiser, {}, [guest]);
    expect(refusal(await organiser.patch(at(cup), { admits: ['registered'] }))).toBe(
      '409 players_not_admitted',
    );
    for (let times = 0; times < 2; times++)
      ok(await organiser.post(at(cup, `/players/${guest.user.id}/withdraw`)));
    ok(await organiser.patch(at(cup), { admits: ['registered'] }));
    expect(refusal(await guest.post(at(cup, '/join')))).toBe('403 not_admitted');
  });

  it('is closed to a player whom the organiser has removed', async () => {
    const [organiser, player, stranger] = await guests(3, node);
    const cup = await organise(organiser, {}, [player]);
    const path = at(cup, `/players/${player.user.id}`);
    expect(refusal(await stranger.delete(path))).toBe('403 not_organiser');
    expect(refusal(await organiser.delete(at(cup, `/players/${stranger.user.id}`)))).toBe(
      '404 player_not_found',
    );
    for (let times = 0; times < 2; times++) expect(ok(await organiser.delete(path)).playerCount).toBe(0);
    expect(refusal(await player.post(at(cup, '/join')))).toBe('403 removed_from_tournament');
  });

  it('is limited for each tournament and each player', async () => {
    const [player, ...organisers] = await guests(4, node);
    const full = await organise(player);
    await database().tournament.update({
      where: { id: full.id },
      data: { playerCount: TOURNAMENT_LIMITS.players },
    });
    expect(refusal(await player.post(at(full, '/join')))).toBe('409 tournament_full');
    for (let n = 0; n < TOURNAMENT_LIMITS.entered; n++) await organise(organisers[n % 3]!, {}, [player]);
    expect(refusal(await player.post(at(await organise(player), '/join')))).toBe('409 too_many_tournaments');
  });
});

describe('the start', () => {
  it('needs two players, seeds them by rating, and closes the list', async () => {
    const [organiser, late, weak, unrated, strong] = await members(5, node);
    const rating = { queue: 'duel', mu: 25, sigma: 3, matches: 20, listed: false };
    const data = [
      { ...rating, userId: weak.user.id, value: 1200 },
      { ...rating, userId: strong.user.id, value: 1900 },
    ];
    await database().rating.createMany({ data });
    const cup = await organise(organiser, {}, [weak]);
    expect(refusal(await organiser.post(at(cup, '/start')))).toBe('409 not_enough_players');
    for (const player of [unrated, strong]) ok(await player.post(at(cup, '/join')));
    expect(refusal(await weak.post(at(cup, '/start')))).toBe('403 not_organiser');

    for (const answer of await Promise.all([1, 2].map(() => organiser.post(at(cup, '/start'))))) {
      expect(ok(answer)).toMatchObject({ status: 'running', round: 1, rounds: 2 });
    }
    expect(await pairing(late, cup, 1, 'done')).toMatchObject({
      users: [{ id: strong.user.id }],
      matchId: null,
    });
    expect((await pairing(late, cup, 2)).users.map(({ id }) => id)).toEqual(idsOf(unrated, weak));
    expect(refusal(await late.post(at(cup, '/join')))).toBe('409 tournament_started');
  });

  it('comes by itself at startsAt, or else the tournament is cancelled', async () => {
    const [organiser, ...players] = await guests(3, node);
    const [cup, lonely, forgotten] = [
      await organise(organiser, {}, players),
      await organise(organiser),
      await organise(organiser),
    ];
    for (const one of [cup, lonely])
      ok(await organiser.patch(at(one), { startsAt: new Date().toISOString() }));
    await database().tournament.update({
      where: { id: forgotten.id },
      data: { openUntil: new Date() },
    });
    await database().work.updateMany({ where: { subject: forgotten.id }, data: { dueAt: new Date() } });
    await reaches(organiser, cup, { status: 'running', round: 1 });
    await reaches(organiser, lonely, { status: 'cancelled', cancelReason: 'too_few_players' });
    await reaches(organiser, forgotten, { status: 'cancelled', cancelReason: 'never_started' });
  });
});

it('scores nothing more once it is cancelled', async () => {
  const [organiser, a, b] = await guests(3, node);
  const cup = await started(organiser, { bestOf: 3 }, [a, b]);
  const first = await pairing(a, cup, 1);
  for (let times = 0; times < 2; times++) {
    expect(ok(await organiser.post(at(cup, '/cancel')))).toMatchObject({
      status: 'cancelled',
      cancelReason: 'organiser',
    });
  }
  await decide(first, a, b);
  expect(await pairing(a, cup, 1, 'done')).toMatchObject({ outcome: 'void', winnerIds: [], points: [0, 0] });
  expect(refusal(await organiser.post(at(cup, '/start')))).toBe('409 tournament_over');
  const facts = await database().fact.findMany({
    where: { data: { path: ['tournamentId'], equals: cup.id } },
    orderBy: { id: 'asc' },
  });
  expect(facts).toMatchObject([{ data: { change: 'started' } }, { data: { change: 'cancelled' } }]);
});
