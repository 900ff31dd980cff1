// A client on a fake clock, with the server's part played by the test. Each spec that uses it mocks `ws`.
import { Client, type Match, type MatchEvent } from '../../../src/client';
import { sampleEvent, sampleMatch, sampleUser, turnOf } from '../../support/sample-match';
import { ScriptedSocket } from '../../support/scripted-socket';

export const wait = (ms: number) => jest.advanceTimersByTimeAsync(ms);
export const socket = () => ScriptedSocket.all.at(-1)!;
export const laid = (seq: number, number: number, card: string, seat = (number + 1) % 2) =>
  sampleEvent(seq, 'card.played', { number, seat, card, auto: false, ...turnOf(1 - seat, number + 1) });
export const won = (seq: number, number: number) =>
  sampleEvent(seq, 'pile.won', { seat: 0, reason: 'slap', cards: 2, ...turnOf(0, number) });

export let client: Client;

/** The REST answers by `METHOD /path`, and the requests that came. A route with no answer is a 404. */
export const http = { answers: {} as Record<string, () => Response>, requests: [] as string[] };

/** Reads as 'pending' until the promise settles, and then as its value or its error. */
export function track(promise: Promise<unknown>) {
  const state = { outcome: 'pending' as unknown };
  const settle = (outcome: unknown) => (state.outcome = outcome);
  promise.then(settle, settle);
  return state;
}

beforeEach(() => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] });
  Object.assign(http, { answers: {}, requests: [] });
  jest.spyOn(globalThis, 'fetch').mockImplementation((input) => {
    const { method, url } = input as Request;
    const route = `${method} ${new URL(url).pathname.replace('/api', '')}`;
    http.requests.push(route);
    return Promise.resolve(http.answers[route]?.() ?? new Response(null, { status: 404 }));
  });
  ScriptedSocket.all = [];
  client = new Client('https://cards.test/api/', { token: 'secret' });
});

afterEach(async () => {
  client.close();
  await wait(0);
  expect(jest.getTimerCount()).toBe(0);
  jest.useRealTimers();
  jest.restoreAllMocks();
});

export async function acceptSocket() {
  socket().onopen!();
  await socket().ack('auth', { user: sampleUser('Ada') });
}

export async function openTable(...withTheAck: object[]) {
  const received: MatchEvent[] = [];
  const changes: number[] = [];
  const opening = client.table('mat_1').then((table) => {
    table.on('event', (event) => received.push(event));
    table.on('change', ({ seq }) => changes.push(seq));
    return table;
  });
  await acceptSocket();
  await socket().ack('subscribe', { match: sampleMatch() }, ...withTheAck);
  await wait(1);
  return { table: await opening, received, changes };
}

export async function nextSocket() {
  const before = socket();
  while (socket() === before) await jest.advanceTimersToNextTimerAsync();
}

export async function dropAndResume(snapshot: Partial<Match>, ...missed: object[]) {
  await socket().drop();
  await nextSocket();
  await acceptSocket();
  await socket().ack('subscribe', { match: sampleMatch(snapshot) }, ...missed);
}
