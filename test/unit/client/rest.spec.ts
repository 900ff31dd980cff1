import { Client } from '../../../src/client';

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
) {
  const start = performance.now();
  const times: number[] = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation((request) => {
    const answer = answers[times.push(performance.now() - start) - 1] ?? answers.at(-1)!;
    return Promise.resolve(request as Request).then(answer);
  });
  let outcome: unknown;
  void call(new Client('cards.test')).then(
    () => (outcome = 'answered'),
    (error: { code: string }) => (outcome = error.code),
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
