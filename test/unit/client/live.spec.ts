import { topCombinations } from '../../../src/client';
import { sampleMatch, turnOf } from '../../support/sample-match';
import { ScriptedSocket } from '../../support/scripted-socket';
import {
  acceptSocket,
  client,
  dropAndResume,
  laid,
  nextSocket,
  openTable,
  socket,
  wait,
  won,
} from './fixture';

jest.mock('ws', () => ({ WebSocket: jest.requireActual('../../support/scripted-socket').ScriptedSocket }));

describe('the socket', () => {
  it('signs in by a frame, and keeps the token out of the URL', async () => {
    await openTable();
    expect(socket().url).toBe('wss://cards.test/api/v1/ws');
    expect(socket().got('auth')).toEqual([{ token: 'secret' }]);
  });

  it.each([
    [0, [100, 200, 400, 800, 1600, 2500, 2500]],
    [1, [200, 400, 800, 1600, 3200, 5000, 5000]],
  ])('backs off, with a random draw of %d, by %j ms', async (draw, expected) => {
    jest.spyOn(Math, 'random').mockReturnValue(draw);
    await openTable();
    for (const waitMs of expected) {
      const droppedAt = performance.now();
      socket().onopen!();
      await socket().drop(1013);
      await nextSocket();
      expect(socket().createdAt - droppedAt).toBe(waitMs);
    }
    await acceptSocket();
    await wait(2_500);
    await socket().drop();
    const droppedAt = performance.now();
    await nextSocket();
    expect(socket().createdAt - droppedAt).toBe(expected[0]);
  });

  it('gives up on an address that has never answered', async () => {
    const outcome = client.table('mat_1').catch((error: unknown) => error);
    await wait(120_000);
    expect(await outcome).toMatchObject({ code: 'unreachable' });
    expect(ScriptedSocket.all).toHaveLength(5);
  });

  it('pings when it is quiet, and disconnects when that goes unanswered', async () => {
    await openTable();
    const first = socket();
    await wait(5_000);
    expect(first.got('ping')).toHaveLength(1);
    await first.ack('ping');
    await wait(9_900);
    expect(client.status).toBe('online');
    await wait(100);
    expect([first.closed, client.status]).toEqual([true, 'reconnecting']);
  });

  it('stops for good at 4401', async () => {
    const { table } = await openTable();
    const playing = table.play().catch((error: unknown) => error);
    await socket().drop(4401);
    await wait(60_000);
    expect(ScriptedSocket.all).toHaveLength(1);
    expect(await playing).toMatchObject({ code: 'unauthorized' });
    await expect(table.ended).rejects.toMatchObject({ code: 'unauthorized' });
  });

  it('tries again when the sign-in meets an outage', async () => {
    jest.spyOn(Math, 'random').mockReturnValue(0);
    const connected = client.connect();
    socket().onopen!();
    await socket().refuse('auth', 'unavailable', 3_000);
    await nextSocket();
    expect(socket().createdAt - ScriptedSocket.all[0]!.createdAt).toBe(3_000);
    await acceptSocket();
    await connected;
  });

  it('sends no frame that would close it', async () => {
    const { table } = await openTable();
    await expect(table.ready('x'.repeat(5_000))).rejects.toMatchObject({ code: 'invalid_request' });
  });
});

describe('following a match', () => {
  it('loses no event that comes in the packet of the snapshot', async () => {
    const { received, changes } = await openTable(laid(4, 1, '7H'));
    expect(received).toEqual([laid(4, 1, '7H')]);
    expect(changes).toEqual([3, 4]);
  });

  it('resumes from its last event, and calls for no move until it has caught up', async () => {
    const { table, received, changes } = await openTable(laid(4, 1, '7H'));
    const seen: boolean[] = [];
    table.on('event', () => seen.push(table.slappable));
    await dropAndResume(
      { seq: 6, endsAt: 'later' },
      laid(4, 1, '7H'),
      laid(5, 2, '7S'),
      won(6, 3),
      laid(7, 3, '2C'),
    );
    expect(socket().got('subscribe')).toEqual([{ matchId: 'mat_1', after: 4 }]);
    expect(received.map(({ data }) => data.seq)).toEqual([4, 5, 6, 7]);
    expect(seen).toEqual([false, false, false]);
    expect(changes).toEqual([3, 4, 6, 7]);
    expect(table.match.endsAt).toBe('later');
  });

  it('fills a gap', async () => {
    const { received } = await openTable();
    await socket().push(laid(5, 2, '7S'), laid(6, 3, '2C'));
    await socket().ack(
      'subscribe',
      { match: sampleMatch({ seq: 5 }) },
      laid(4, 1, '7H'),
      laid(5, 2, '7S'),
      laid(6, 3, '2C'),
    );
    expect(received.map(({ data }) => data.seq)).toEqual([4, 5, 6]);
    expect(socket().got('subscribe')).toHaveLength(2);
  });

  it('subscribes again if the socket drops right after the snapshot', async () => {
    const opening = client.table('mat_1');
    await acceptSocket();
    void socket().ack('subscribe', { match: sampleMatch() });
    await socket().drop();
    await opening;
    await nextSocket();
    await acceptSocket();
    expect(socket().got('subscribe')).toEqual([{ matchId: 'mat_1', after: 3 }]);
  });

  it('ends a match that the server has lost', async () => {
    const { table, received } = await openTable(laid(4, 1, '7H'));
    const result = { reason: 'server_error' as const, standings: [] };
    await dropAndResume({ seq: 1, status: 'ended', next: null, result });
    expect(received.at(-1)).toMatchObject({ event: 'match.ended', data: { seq: 5, result } });
    expect(await table.ended).toMatchObject({ status: 'ended', seq: 5, result });
  });

  it('takes presence, and events and rules of a later release', async () => {
    const { table } = await openTable();
    await socket().push(
      { event: 'presence.updated', data: { matchId: 'mat_1', connected: [true, false] } },
      { ...laid(4, 1, '7H'), event: 'seat.waved' },
    );
    expect(table.match).toMatchObject({ seq: 4, pile: { cards: [] }, seats: [{}, { connected: false }] });
    const cards = ['7H', '7S'].map((card, seat) => ({ card, seat, number: seat + 1 }));
    const rules = { ...table.match.rules, slapRules: ['flush', 'double'] as never };
    expect(topCombinations({ pile: { cards, deadCount: 0 }, rules })).toEqual(['double']);
  });
});

describe('a slap', () => {
  it('reports the time since its card arrived, and keeps it through every retry', async () => {
    const { table } = await openTable(laid(4, 1, '7H'));
    await socket().push(laid(5, 2, '7S'));
    await wait(321);
    const slapping = table.slap();
    void table.slap();
    await socket().refuse('slap', 'unavailable', 500);
    await wait(499);
    expect(socket().got('slap')).toHaveLength(1);
    await wait(1);
    await dropAndResume({ seq: 5 });
    await socket().ack('slap', { outcome: 'won' });
    expect(await slapping).toEqual({ outcome: 'won' });
    const slaps = ScriptedSocket.all.flatMap((one) => one.got('slap'));
    expect(slaps).toEqual(Array(3).fill({ matchId: 'mat_1', number: 2, reactionMs: 321 }));
  });

  it('claims no reaction to a card that did not come live', async () => {
    const { table } = await openTable();
    await dropAndResume(
      { seq: 4, pile: { cards: [{ number: 1, seat: 0, card: '7H' }], deadCount: 0 } },
      laid(4, 1, '7H'),
    );
    void table.slap();
    expect(socket().got('slap')).toEqual([{ matchId: 'mat_1', number: 1 }]);
  });
});

describe('a play', () => {
  it('is sent again after a rate limit and after a drop', async () => {
    const { table } = await openTable();
    const playing = table.play();
    await socket().refuse('play', 'rate_limited', 40);
    await wait(40);
    expect(socket().got('play')).toHaveLength(2);
    await dropAndResume({});
    await socket().ack('play', { number: 1 });
    expect(await playing).toBe(1);
  });

  it('is answered by its own event if the ack was lost', async () => {
    const { table } = await openTable();
    const playing = table.play();
    await dropAndResume({ seq: 4 }, laid(4, 1, '7H'));
    expect(await playing).toBe(1);
    expect(socket().got('play')).toEqual([]);
  });

  it('is never retried onto a later pile, though the seat and the number are the same', async () => {
    const { table } = await openTable(laid(4, 1, '7H'), laid(5, 2, '7S'));
    const playing = table.play();
    await dropAndResume({ seq: 6, ...turnOf(0, 3) }, won(6, 3));
    expect(await playing).toBeNull();
    expect([table.myTurn, socket().got('play')]).toEqual([true, []]);
  });

  it('comes to nothing out of turn, under a slap, or when the client closes', async () => {
    const { table } = await openTable(laid(4, 1, '7H'));
    expect(await table.play()).toBeNull();
    await socket().push(laid(5, 2, '7S'));
    const beaten = table.play();
    await socket().refuse('play', 'pile_taken');
    expect(await beaten).toBeNull();
    const cut = table.play();
    await socket().refuse('play', 'unavailable', 9_000);
    client.close();
    expect(await cut).toBeNull();
  });
});
