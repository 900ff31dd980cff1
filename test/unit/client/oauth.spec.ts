import { OAuthApp } from '../../../src/client';

const DEVICE = { device_code: 'secret', user_code: 'BCDF-GHJK', expires_in: 600, interval: 5 };

/** Starts the device flow against a server that answers the polls so, and then with the last for ever. */
function startDevice(polls: (() => Response)[], signal?: AbortSignal) {
  const seconds: number[] = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation(async (url) => {
    if (!(url as string).endsWith('/token')) return Promise.resolve(Response.json(DEVICE));
    return (polls[seconds.push(Date.now() / 1_000) - 1] ?? polls.at(-1)!)();
  });
  const outcome = new OAuthApp('cards.example', { clientId: 'TV' })
    .signInDevice(() => undefined, { signal })
    .then(
      ({ token }) => token,
      (error: Error & { code?: string }) => error.code ?? error.message,
    );
  return { seconds, outcome };
}

const refusal = (error: string) => () => Response.json({ error }, { status: 400 });
const badGateway = () => new Response('<html>', { status: 502 });

beforeEach(() => jest.useFakeTimers({ now: 0, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] }));
afterEach(() => jest.useRealTimers().restoreAllMocks());

it('polls at the interval, and five seconds slower after slow_down or an outage', async () => {
  const pending = refusal('authorization_pending');
  const granted = () => Response.json({ access_token: 'rsa_1' });
  const { seconds, outcome } = startDevice([pending, refusal('slow_down'), pending, badGateway, granted]);
  await jest.advanceTimersByTimeAsync(60_000);
  expect([await outcome, seconds]).toEqual(['rsa_1', [5, 10, 20, 30, 45]]);
});

it('gives up on a server that stays away until the code has expired', async () => {
  const { seconds, outcome } = startDevice([badGateway]);
  await jest.advanceTimersByTimeAsync(700_000);
  expect([await outcome, seconds.at(-1)]).toEqual(['unavailable', 680]);
});

it('stops polling when it is aborted', async () => {
  const stop = new AbortController();
  const { seconds, outcome } = startDevice([refusal('authorization_pending')], stop.signal);
  await jest.advanceTimersByTimeAsync(7_000);
  stop.abort(new Error('Enough'));
  await jest.advanceTimersByTimeAsync(60_000);
  expect([await outcome, seconds]).toEqual(['Enough', [5]]);
});
