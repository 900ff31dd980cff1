import type { Lobby } from '../../../src/client';
import { sampleLobby } from '../../support/sample-match';
import { acceptSocket, client, http, nextSocket, socket, track, wait } from './fixture';

jest.mock('ws', () => ({ WebSocket: jest.requireActual('../../support/scripted-socket').ScriptedSocket }));

const at = (version: number, ...names: string[]) => sampleLobby(names, { version });
const updated = (lobby: Lobby) => ({ event: 'lobby.updated', data: { lobby } });
const serve = (lobby: Lobby) => (http.answers['GET /v1/lobbies/lob_1'] = () => Response.json(lobby));
const refusal = (code: string, status: number) => () => Response.json({ code, detail: 'No.' }, { status });

async function follow(first: Lobby) {
  serve(first);
  const opening = client.lobby('lob_1');
  await acceptSocket();
  const lobby = await opening;
  const seen: (number | string)[] = [];
  lobby.on('change', ({ version }) => seen.push(version));
  lobby.on('end', ({ code }) => seen.push(code));
  return { lobby, seen };
}

it('keeps a notice that overtakes its first answer', async () => {
  http.answers['POST /v1/lobbies'] = () => {
    socket().onmessage!({ data: JSON.stringify(updated(at(2, 'Ada', 'Bo'))) });
    return Response.json(at(1, 'Ada'));
  };
  const opening = client.createLobby();
  await acceptSocket();
  expect((await opening).state.version).toBe(2);
});

it('ignores older copies, repeats and other lobbies', async () => {
  const { seen } = await follow(at(1, 'Ada'));
  const other = { ...at(9, 'Ada'), id: 'lob_2' };
  await socket().push(...[at(3, 'Ada', 'Bo'), at(2, 'Ada'), at(3, 'Ada', 'Bo'), other].map(updated));
  expect(seen).toEqual([3]);
});

it('catches up after a reconnect, and by itself when a notice is lost', async () => {
  const { seen } = await follow(at(1, 'Ada'));
  await socket().drop();
  serve(at(2, 'Ada', 'Bo'));
  await nextSocket();
  await acceptSocket();
  await wait(1);
  expect(seen).toEqual([2]);

  serve(at(3, 'Ada'));
  for (let step = 0; step < 5; step++)
    await wait(2_000).then(() => socket().push({ event: 'ack', data: {} }));
  expect(seen).toEqual([2, 3]);
});

it('shows who is connected, and lets no slower answer undo that', async () => {
  const { lobby } = await follow(at(1, 'Ada', 'Bo'));
  http.answers['PATCH /v1/lobbies/lob_1'] = () => {
    const data = { lobbyId: 'lob_1', connectedIds: ['usr_Ada'] };
    socket().onmessage!({ data: JSON.stringify({ event: 'lobby.presence', data }) });
    return Response.json(at(1, 'Ada', 'Bo'));
  };
  expect((await lobby.edit({})).seats.map(({ connected }) => connected)).toEqual([true, false]);
});

it('follows the user that was meant when the seats close up', async () => {
  const { lobby } = await follow(at(1, 'Ada', 'Bo', 'Cy', 'Di'));
  serve(at(2, 'Ada', 'Cy', 'Di'));
  http.answers['DELETE /v1/lobbies/lob_1/seats/2'] = refusal('stale_version', 409);
  http.answers['DELETE /v1/lobbies/lob_1/seats/1'] = () => Response.json(at(3, 'Ada', 'Di'));
  expect((await lobby.kick(2)).version).toBe(3);
  await expect(lobby.kick('usr_Cy')).rejects.toMatchObject({ code: 'seat_not_found' });
});

it.each([
  ['you are removed', 'no_match', () => socket().push(updated(at(2, 'Bo')))],
  ['it closes', 'no_match', () => socket().push(updated({ ...at(2), closed: true }))],
  [
    'it is gone without a notice',
    'no_match',
    () => {
      http.answers['GET /v1/lobbies/lob_1'] = refusal('lobby_not_found', 404);
      return wait(10_000);
    },
  ],
  ['the client closes', 'closed', () => Promise.resolve(client.close())],
])('ends its waits when %s', async (_name, code, happen) => {
  const { lobby, seen } = await follow(at(1, 'Bo', 'Ada'));
  const waits = [track(lobby.nextMatch()), track(lobby.until(() => false))];
  await happen();
  await wait(0);
  expect(waits).toMatchObject([{ outcome: { code } }, { outcome: { code } }]);
  expect([lobby.active, seen.at(-1)]).toEqual([false, code]);
});

it('ends only the wait whose signal aborts', async () => {
  const { lobby } = await follow(at(1, 'Ada'));
  const stop = new AbortController();
  const waits = [stop.signal, undefined].map((signal) =>
    track(lobby.until(({ version }) => version > 1, { signal })),
  );
  stop.abort('enough');
  await socket().push(updated(at(2, 'Ada')));
  expect(waits).toMatchObject([{ outcome: 'enough' }, { outcome: { version: 2 } }]);
});
