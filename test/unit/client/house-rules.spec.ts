import { SAMPLE_TIME, sampleEvent, sampleMatch, turnOf } from '../../support/sample-match';
import { ScriptedSocket } from '../../support/scripted-socket';
import { client, dropAndResume, laid, openTable, socket, track, wait } from './fixture';

jest.mock('ws', () => ({ WebSocket: jest.requireActual('../../support/scripted-socket').ScriptedSocket }));

/** The server's time, which is far from the fake clock of the client. */
const at = (ms: number) => new Date(Date.parse(SAMPLE_TIME) + ms).toISOString();
const double = [laid(4, 1, '7H'), laid(5, 2, '7S')];
const paused = (seq: number, fields = {}) =>
  sampleEvent(seq, 'match.paused', { resumesAt: at(600_000), ...fields });
const resumed = (seq: number, number: number, fields = {}) =>
  sampleEvent(seq, 'match.resumed', { endsAt: at(900_000), ...turnOf(0, number), ...fields });

describe('a pause', () => {
  it('sends no move, and leaves the cards before it unslappable', async () => {
    const { table } = await openTable(...double);
    expect(table.slappable).toBe(true);
    await socket().push(paused(6));
    expect([table.slappable, table.myTurn, await table.slap(), await table.play()]).toEqual([
      false,
      false,
      null,
      null,
    ]);
    expect(socket().sent.map(({ event }) => event)).toEqual(['auth', 'subscribe']);

    await socket().push(resumed(7, 3));
    expect([table.slappable, table.myTurn, table.match.pause]).toEqual([false, true, null]);
    await socket().push(laid(8, 3, '7D'));
    expect(table.slappable).toBe(true);
  });

  it('makes null of the moves that it overtakes', async () => {
    const { table } = await openTable(...double);
    const moves = Promise.all([table.play(), table.slap()]);
    await socket().push(paused(6));
    await socket().refuse('play', 'match_paused');
    await socket().refuse('slap', 'match_paused');
    expect(await moves).toEqual([null, null]);
  });

  it('does not cost the turn when it ends before the refusal of a play has come', async () => {
    const { table } = await openTable();
    void table.play();
    await socket().push(paused(4), resumed(5, 1));
    const playing = table.play();
    expect(socket().got('play')).toHaveLength(2);
    await socket().ack('play', { number: 1 });
    expect(await playing).toBe(1);
  });

  it('is learnt of among missed events', async () => {
    const { table } = await openTable(...double);
    await dropAndResume({ ...table.match, seq: 7 }, paused(6), resumed(7, 3));
    expect([table.slappable, table.myTurn]).toEqual([false, true]);
  });

  it('is learnt of from a late slap, by a table that was opened after it', async () => {
    const { table, changes } = await openTable(...double);
    changes.length = 0;
    void table.slap();
    await socket().ack('slap', { outcome: 'late' });
    expect([table.slappable, changes]).toEqual([false, [5]]);
  });
});

describe('a lockout', () => {
  const locked = { lockedUntil: [at(2_000), null] };
  const lockedOutOfADouble = () =>
    openTable(...double, sampleEvent(6, 'slap.wrong', { seat: 0, number: 1, burned: 0, ...locked }));

  it("runs by the server's clock, and ends with a change", async () => {
    const { table, changes } = await lockedOutOfADouble();
    changes.length = 0;
    await wait(1_499);
    expect([table.slappable, Math.round(table.lockoutMs), changes]).toEqual([false, 500, []]);
    await wait(501);
    expect([table.slappable, table.lockoutMs, changes]).toEqual([true, 0, [6]]);
  });

  it('stands still in a pause', async () => {
    const { table } = await lockedOutOfADouble();
    await socket().push(paused(7, { at: at(500), ...locked }));
    await wait(2_400);
    expect(table.lockoutMs).toBe(1_500);
  });

  it('makes null of a slap that the server refuses', async () => {
    const { table } = await lockedOutOfADouble();
    const slap = table.slap();
    await socket().refuse('slap', 'locked_out');
    expect(await slap).toBeNull();
  });
});

describe('an emote', () => {
  it('reaches the table, and is neither an event nor a notice', async () => {
    const { table, received } = await openTable();
    const heard: unknown[] = [];
    table.on('emote', (emote) => heard.push(emote));
    client.on('notice', (notice) => heard.push(notice));
    const data = { matchId: sampleMatch().id, seat: 1, emote: 'wow' };
    await socket().push({ event: 'emote.sent', data });
    expect([heard, received]).toEqual([[data], []]);
  });

  it('is not sent again after a refusal', async () => {
    const { table } = await openTable();
    const sending = track(table.emote('oops'));
    await socket().refuse('emote', 'rate_limited', 100);
    await wait(1_000);
    expect([sending.outcome, socket().got('emote').length]).toMatchObject([{ code: 'rate_limited' }, 1]);
  });
});

it('stops at a ban, and says why and until when', async () => {
  const connecting = track(client.connect());
  socket().onopen!();
  const data = { code: 'banned', detail: 'No.', reason: 'Cheating', expiresAt: at(0) };
  await socket().push({ event: 'error', id: socket().sent[0]!.id, data });
  await wait(60_000);
  expect([connecting.outcome, client.status, ScriptedSocket.all.length]).toMatchObject([data, 'closed', 1]);
});
