import { sampleMatch, sampleUser } from '../../support/sample-match';
import { acceptSocket, client, http, socket, track, wait } from './fixture';

jest.mock('ws', () => ({ WebSocket: jest.requireActual('../../support/scripted-socket').ScriptedSocket }));

const lobby = (version: number, ...names: string[]) => ({
  id: 'lob_1',
  version,
  seats: names.map((name, seat) => ({ seat, user: sampleUser(name) })),
});
const updated = (version: number, ...names: string[]) => ({
  event: 'lobby.updated',
  data: { lobby: lobby(version, ...names) },
});
const setActivity = (activity: object | null) =>
  (http.answers['GET /v1/me'] = () => Response.json({ ...sampleUser('Ada'), activity }));
const setLobby = (answer: () => Response) => (http.answers['GET /v1/lobbies/lob_1'] = answer);

async function connect(...notices: object[]) {
  void client.connect();
  await acceptSocket();
  await socket().push(...notices);
}

it.each([
  ['a public lobby goes on without it', () => Response.json(lobby(3, 'Bo'))],
  ['the lobby is gone', () => Response.json({ code: 'lobby_not_found', detail: 'No.' }, { status: 404 })],
])('rejects though every notice is lost, when %s', async (_name, answer) => {
  setActivity({ type: 'lobby', id: 'lob_1' });
  const waiting = track(client.nextMatch());
  await acceptSocket();
  setActivity(null);
  setLobby(answer);
  await wait(5_000);
  expect(waiting.outcome).toMatchObject({ code: 'no_match' });
});

it.each([
  ['while idle', [], []],
  ['between rematches', [updated(2, 'Bo', 'Ada')], []],
  ['after a removal that it knew of', [updated(2, 'Bo', 'Ada'), updated(3, 'Bo')], []],
  [
    'when a queue takes it out of its old lobby',
    [updated(2, 'Bo', 'Ada')],
    [{ event: 'activity.updated', data: { activity: { type: 'ticket', id: 'tkt_1' } } }, updated(3, 'Bo')],
  ],
])('waits %s', async (_name, before, during) => {
  setActivity(null);
  setLobby(() => Response.json(lobby(2, 'Bo', 'Ada')));
  await connect(...before);
  const waiting = track(client.nextMatch());
  await socket().push(...during);
  await wait(5_000);
  expect(waiting.outcome).toBe('pending');
  await socket().push({ event: 'match.found', data: { matchId: 'mat_1' } });
  await socket().ack('subscribe', { match: sampleMatch() });
  expect(waiting.outcome).toMatchObject({ matchId: 'mat_1' });
});

it('has one request at a time on a busy server, however many notices come', async () => {
  http.answers['GET /v1/me'] = () =>
    Response.json({ code: 'unavailable', detail: 'Busy.', retryAfterMs: 5_000 }, { status: 503 });
  await connect();
  track(client.nextMatch());
  await socket().push(updated(2, 'Ada'), updated(3, 'Ada'));
  await wait(12_000);
  expect(http.requests).toHaveLength(3);
});

it('rejects if the client is closed by the listener that sees its socket open', async () => {
  setActivity(null);
  client.on('status', () => client.close());
  const waiting = track(client.nextMatch());
  await wait(0);
  expect(waiting.outcome).toMatchObject({ code: 'closed' });
});
