import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../support/stats';
import { type HttpClient, newClients } from '../http-client';
import { isEnough, type Load, LOAD_MS, seconds } from './load';

const DURATION_MS = { 1: 25_000, 10: LOAD_MS };
const BOTS = 3;

/** Starts a match with house bots, and leaves it to them after the deal. */
async function startAndLeave(client: HttpClient): Promise<void> {
  const { code } = await client.post<{ code: string }>('/v1/lobbies');
  for (let bot = 0; bot < BOTS; bot++) await client.post(`/v1/lobbies/${code}/bots`, { level: 'hard' });
  const { id } = await client.post<{ id: string }>(`/v1/lobbies/${code}/start`);
  await client.post(`/v1/matches/${id}/ready`);
  await client.post(`/v1/matches/${id}/resign`);
  await client.retry('POST', `/v1/lobbies/${code}/leave`);
}

export const botMatches: Load = {
  name: 'bot-matches',
  describe: (scale) =>
    `${scale === 1 ? 'one guest starts and leaves' : `${scale} guests start and leave`} matches with ${BOTS} bots`,
  async prepare({ port, scale }) {
    const clients = newClients(port, scale);
    await Promise.all(clients.map((client) => client.signInAsGuest()));
    const repeated = new Set<HttpClient>();
    let started = 0;

    async function repeat(client: HttpClient): Promise<void> {
      for (let own = 1; ; own++) {
        await startAndLeave(client);
        started++;
        if (own > 1) repeated.add(client);
      }
    }

    let startedInTime = 0;
    return {
      async run() {
        await Promise.race([sleep(DURATION_MS[scale]), ...clients.map(repeat)]);
        startedInTime = started;
      },
      findings: () => ({
        applied: {
          text: `${sum(clients.map(({ sent }) => sent))} requests; ${repeated.size} of ${scale} left more than one match`,
          met: isEnough(repeated.size, 1, scale),
        },
        outcome: { text: `${startedInTime} matches were started in ${seconds(DURATION_MS[scale])}` },
      }),
    };
  },
};
