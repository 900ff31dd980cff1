import { Client, type ClientOptions } from '../../../src/client';

const refusal = (status: number, code: string, retryAfterMs?: number) => () =>
  Response.json({ code, detail: 'No.', retryAfterMs }, { status });
const success = () => Response.json({ id: 'x' });
const silent = ({ signal }: Request) =>
  new Promise<Response>((_, reject) => signal.addEventListener('abort', () => reject(new Error('aborted'))));
const broken = () => {
  throw new TypeError('fetch failed');
};

/** Gives the answers in order, the last one for ever, and returns the outcome and when each request came. */
async function against(
  answers: ((request: Request) => Response | Promise<Response>)[],
  call: (client: Client) => Promise<unknown>,
  options: ClientOptions = {},
) {
  const start = performance.now();
  const times: number[] = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation((request) => {
    const answer = answers[times.push(performance.now() - start) - 1] ?? answers.at(-1)!;
    return Promise.resolve(request as Request).then(answer);
  });
  let outcome: unknown;
  void call(new Client('cards.test', options)).then(
    () => (outcome = 'answered'),
    (error: Error & { code: string }) => (outcome = error.name === 'ApiError' ? error.code : error.name),
  );
  while (!outcome) await jest.advanceTimersToNextTimerAsync();
  return [outcome, times];
}

const read = (client: Client) => client.get('/v1/me');
const create = (client: Client) => client.post('/v1/lobbies');
const join = (client: Client) =>
  client.post('/v1/lobbies/{idOrCode}/join', { params: { path: { idOrCode: 'X' } } });

beforeEach(() => {
  jest.useFakeTimers();
  jest.spyOn(Math, 'random').mockReturnValue(1);
});
afterEach(() => jest.restoreAllMocks());

it.each([
  ['waits out a rate limit', [refusal(429, 'rate_limited', 700), success], create, 'answered', [0, 700]],
  ['leaves a long one to the caller', [refusal(429, 'rate_limited', 60_000)], read, 'rate_limited', [0]],
  ['repeats a join after an outage', [refusal(503, 'unavailable', 500), success], join, 'answered', [0, 500]],
  ['repeats no write that might count twice', [broken, success], create, 'unreachable', [0]],
  ['gives a read five tries', [broken], read, 'unreachable', [0, 200, 600, 1400, 3000]],
  [
    "takes a proxy's 502 for an outage",
    [() => new Response('<html>', { status: 502 }), success],
    read,
    'answered',
    [0, 200],
  ],
  ['gives up on silence', [silent, success], read, 'answered', [0, 30_200]],
  ['repeats no refusal', [refusal(409, 'lobby_full')], join, 'lobby_full', [0]],
])('%s', async (_name, answers, call, outcome, times) => {
  expect(await against(answers, call)).toEqual([outcome, times]);
});

describe('a server that sheds load', () => {
  const shed = refusal(503, 'unavailable', 5_000);
  const lobby = { params: { path: { idOrCode: 'X' } } };
  const every5s = (count: number) => Array.from({ length: count }, (_, index) => index * 5_000);

  it.each<[string, (client: Client) => Promise<unknown>]>([
    ['a guest', (client) => client.guest()],
    ['a registration', (client) => client.register('ada', 'password')],
    ['a login', (client) => client.login('ada', 'password')],
    ['a new lobby', create],
    ['a start', (client) => client.post('/v1/lobbies/{idOrCode}/start', lobby)],
    ['a ticket', (client) => client.post('/v1/matchmaking/tickets', { body: { queue: 'casual' } })],
    ['a read', read],
  ])('lets %s through after two minutes', async (_name, call) => {
    const answers = [...Array(24).fill(shed), () => Response.json({ user: { id: 'x' } })];
    expect(await against(answers, call)).toEqual(['answered', every5s(25)]);
  });

  it.each([
    [undefined, 61],
    [12_000, 3],
    [0, 1],
  ])('is given up on at a retryForMs of %s, after %d tries', async (retryForMs, tries) => {
    expect(await against([shed], create, { retryForMs })).toEqual(['unavailable', every5s(tries)]);
  });

  it.each([-1, NaN, '5000'])('refuses a retryForMs of %p', (retryForMs) => {
    expect(() => new Client('cards.test', { retryForMs: retryForMs as number })).toThrow(
      'retryForMs must be',
    );
  });

  it.each<[string, (client: Client) => Promise<unknown>]>([
    ['a bot', (client) => client.post('/v1/lobbies/{idOrCode}/bots', lobby)],
    ['a play', (client) => client.post('/v1/matches/{matchId}/play', { params: { path: { matchId: 'x' } } })],
    [
      'a removal',
      (client) =>
        client.delete('/v1/lobbies/{idOrCode}/seats/{seat}', {
          params: { path: { idOrCode: 'X', seat: 1 } },
        }),
    ],
  ])('gets %s again after a 429, but not after a 503, which may have had an effect', async (_name, call) => {
    expect(await against([refusal(429, 'rate_limited', 5_000), shed], call)).toEqual([
      'unavailable',
      every5s(2),
    ]);
  });

  it('gets no more tries after close(), or after the signal of the call aborts', async () => {
    const closing = (client: Client) => {
      setTimeout(() => client.close(), 7_000);
      return client.guest();
    };
    const aborting = (client: Client) => {
      const abort = new AbortController();
      setTimeout(() => abort.abort(), 7_000);
      return client.get('/v1/me', { signal: abort.signal });
    };
    expect(await against([shed], closing)).toEqual(['closed', every5s(2)]);
    expect(await against([shed], aborting)).toEqual(['AbortError', every5s(2)]);
    expect(jest.getTimerCount()).toBe(0);
  });

  it('still answers a request that was sent before close(), and retries those made after it', async () => {
    const call = async (client: Client) => {
      const sent = create(client);
      client.close();
      await sent;
      return create(client);
    };
    expect(await against([success, shed, success], call)).toEqual(['answered', [0, 0, 5_000]]);
  });
});
