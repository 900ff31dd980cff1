import type { Table } from '../../../src/client';
import { sampleEvent, sampleMatch } from '../../support/sample-match';
import { acceptSocket, client, http, laid, openTable, socket, track, wait } from './fixture';

jest.mock('ws', () => ({ WebSocket: jest.requireActual('../../support/scripted-socket').ScriptedSocket }));

describe('two tables of one match', () => {
  it('share one subscription, which lasts until both have closed', async () => {
    const { table: first, received } = await openTable();
    const second = await client.table('mat_1');
    const changes: number[] = [];
    second.on('change', ({ seq }) => changes.push(seq));
    await wait(1);
    first.close();
    first.close();
    await socket().push(laid(4, 1, '7H'));

    await expect(first.ended).rejects.toMatchObject({ code: 'closed' });
    await expect(first.resign()).rejects.toMatchObject({ code: 'closed' });
    expect([received, first.match.seq, changes]).toEqual([[], 3, [3, 4]]);
    expect([socket().got('subscribe').length, socket().got('unsubscribe').length]).toEqual([1, 0]);
    second.close();
    expect(socket().got('unsubscribe')).toHaveLength(1);
  });

  it('keep the second alive if the first closes as soon as it opens', async () => {
    void client.table('mat_1').then((table) => table.close());
    const opening = client.table('mat_1');
    await acceptSocket();
    await socket().ack('subscribe', { match: sampleMatch() }, laid(4, 1, '7H'));
    await wait(1);
    expect((await opening).match.seq).toBe(4);
  });

  it('give a first change to one that is opened from a listener', async () => {
    const { table } = await openTable();
    const changes: number[] = [];
    table.on(
      'event',
      () => void client.table('mat_1').then((late) => late.on('change', ({ seq }) => changes.push(seq))),
    );
    await socket().push(laid(4, 1, '7H'));
    await wait(1);
    expect(changes).toEqual([4]);
  });

  it('send one slap for a card, timed from its arrival', async () => {
    const { table } = await openTable(laid(4, 1, '7H'));
    await wait(199);
    void (await client.table('mat_1')).slap();
    void table.slap();
    expect(socket().got('slap')).toEqual([{ matchId: 'mat_1', number: 1, reactionMs: 200 }]);
  });
});

it.each([
  ['the socket is down', () => socket().drop()],
  ['it waits out a refusal', () => socket().refuse('resign', 'unavailable', 9_000)],
])('ends a command when its table closes while %s', async (_name, trouble) => {
  const { table } = await openTable();
  const resigning = track(table.resign());
  await trouble();
  table.close();
  await wait(0);
  expect(resigning.outcome).toMatchObject({ code: 'closed' });
});

describe('rating changes', () => {
  const ratingChanges = [{ seat: 0, before: 1_500, after: 1_520 }];
  const notice = { event: 'match.rated', data: { matchId: 'mat_1', ratingChanges } };
  const result = { reason: 'last_seat' as const, standings: [{ seat: 0, place: 1, cardCount: 52 }] };
  const ended = sampleEvent(4, 'match.ended', { result, shuffle: sampleMatch().shuffle });
  const answerWith = (changes: object | null) =>
    (http.answers['GET /v1/matches/mat_1'] = () => Response.json({ rated: true, ratingChanges: changes }));

  async function playOut(rated: boolean, ...frames: object[]): Promise<Table> {
    const opening = client.table('mat_1');
    await acceptSocket();
    await socket().ack('subscribe', { match: sampleMatch({ rated }) });
    await wait(1);
    await socket().push(...frames);
    return opening;
  }

  it.each([
    ['after', [ended, notice]],
    ['before', [notice, ended]],
  ])('come by a notice %s the end, with no request', async (_name, frames) => {
    const table = await playOut(true, ...frames);
    expect(await table.ratingChanges).toEqual(ratingChanges);
    await wait(5_000);
    expect([table.match.ratingChanges, http.requests]).toEqual([ratingChanges, []]);
  });

  it('are read from the match if the notice is lost, with no second change for the end', async () => {
    answerWith(null);
    const table = await playOut(true, ended);
    const changed = jest.fn();
    table.on('change', changed);
    const changes = track(table.ratingChanges);
    await wait(2_000);
    expect([changes.outcome, http.requests.length]).toEqual(['pending', 1]);
    answerWith(ratingChanges);
    await wait(5_000);
    expect([changes.outcome, table.match.ratingChanges]).toEqual([ratingChanges, ratingChanges]);
    expect(changed).not.toHaveBeenCalled();
  });

  it('are null for a match that is not rated', async () => {
    expect(await (await playOut(false, ended)).ratingChanges).toBeNull();
  });

  it.each([
    ['closed', () => Promise.resolve(client.close())],
    ['unauthorized', () => socket().drop(4401)],
    ['unavailable', () => wait(310_000)],
  ])('reject with %s, and do not hang', async (code, trouble) => {
    answerWith(null);
    const table = await playOut(true, ended);
    await trouble();
    await expect(table.ratingChanges).rejects.toMatchObject({ code });
  });
});
