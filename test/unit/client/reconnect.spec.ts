import { ScriptedSocket } from '../../support/scripted-socket';
import { acceptSocket, client, nextSocket, openTable, socket, track, wait } from './fixture';

jest.mock('ws', () => ({ WebSocket: jest.requireActual('../../support/scripted-socket').ScriptedSocket }));

/** As a node under load does. Returns how long the client stayed away. */
async function shedSocket(retryAfterMs: number) {
  socket().onopen!();
  await socket().push({ event: 'error', data: { code: 'unavailable', detail: 'Busy.', retryAfterMs } });
  const droppedAt = performance.now();
  await socket().drop(1013);
  await wait(retryAfterMs * 1.25);
  return socket().createdAt - droppedAt;
}

describe('a refused socket', () => {
  it.each([
    [0, 4_000],
    [1, 5_000],
  ])('waits out retryAfterMs, and with a random draw of %d comes back after %d ms', async (draw, waitMs) => {
    jest.spyOn(Math, 'random').mockReturnValue(draw);
    const connected = client.connect();
    for (let refusals = 0; refusals < 24; refusals++) expect(await shedSocket(4_000)).toBe(waitMs);
    await acceptSocket();
    await connected;
  });

  it("gives up with the server's reason after five minutes, if it has never been online", async () => {
    jest.spyOn(Math, 'random').mockReturnValue(1);
    const connected = track(client.connect());
    for (let refusals = 0; refusals < 60; refusals++) await shedSocket(4_000);
    expect(connected.outcome).toBe('pending');
    await shedSocket(4_000);
    expect(connected.outcome).toMatchObject({ code: 'unavailable', retryAfterMs: 4_000 });
  });

  it('gives up on a table whose subscription is refused for five minutes', async () => {
    const table = track(client.table('mat_1'));
    await acceptSocket();
    for (let refusals = 0; refusals < 60; refusals++) {
      await socket().refuse('subscribe', 'rate_limited', 5_000);
      await wait(5_000);
    }
    expect(table.outcome).toBe('pending');
    await socket().refuse('subscribe', 'rate_limited', 5_000);
    expect(table.outcome).toMatchObject({ code: 'rate_limited' });
  });
});

describe('reconnect()', () => {
  it('skips the back-off, and leaves no second socket to come', async () => {
    await openTable();
    await socket().drop();
    client.reconnect();
    expect(ScriptedSocket.all).toHaveLength(2);
    await acceptSocket();
    await wait(5_000);
    expect(socket().got('subscribe')).toEqual([{ matchId: 'mat_1', after: 3 }]);
    expect(ScriptedSocket.all).toHaveLength(2);
  });

  it('keeps a socket that answers, and replaces one that does not', async () => {
    await openTable();
    client.reconnect();
    await socket().ack('ping');
    await wait(3_000);
    expect(client.status).toBe('online');
    client.reconnect();
    await wait(2_700);
    expect(ScriptedSocket.all.map(({ closed }) => closed)).toEqual([true, false]);
  });

  it('does not cut short a wait that the server asked for', async () => {
    void track(client.connect());
    socket().onopen!();
    await socket().refuse('auth', 'unavailable', 3_000);
    client.reconnect();
    await nextSocket();
    expect(socket().createdAt - ScriptedSocket.all[0]!.createdAt).toBeGreaterThanOrEqual(3_000);
  });

  it('opens nothing on a closed client', async () => {
    await openTable();
    client.close();
    client.reconnect();
    expect([client.status, ScriptedSocket.all.length]).toEqual(['closed', 1]);
  });
});
