import { countReached, type HttpClient, newClients } from '../http-client';
import { type Crowd, isEnough, LOAD_MS, startEvenly, Statuses, type Target } from './load';

export const VISITORS_PER_SECOND = 20;
const VISITORS = (VISITORS_PER_SECOND * LOAD_MS) / 1000;
const HOSTS = 75;

/** Visitors who each try once to sign in, list the live matches or open a lobby, so that refusals are timed. */
export async function visitors({ port, scale }: Target): Promise<Crowd> {
  const tokens = await Promise.all(newClients(port, HOSTS).map((host) => host.signInAsGuest()));
  const clients = newClients(port, VISITORS * scale);
  const statuses = new Statuses();
  const visits: Promise<void>[] = [];

  async function visit(client: HttpClient, index: number): Promise<void> {
    const token = tokens[Math.floor(index / 3) % HOSTS];
    if (index % 3 === 0) statuses.add((await client.send('POST', '/v1/auth/guest', { body: {} })).status);
    if (index % 3 === 1) statuses.add((await client.send('GET', '/v1/matches')).status);
    if (index % 3 === 2) statuses.add((await client.send('POST', '/v1/lobbies', { body: {}, token })).status);
    client.disconnect();
  }

  return {
    run: () =>
      startEvenly(clients.length, LOAD_MS, (index) =>
        visits.push(visit(clients[index] as HttpClient, index)),
      ),
    async findings() {
      // A slow refusal has to be waited for, or it would not count against the bar.
      if (scale === 1) await Promise.all(visits);
      const reached = countReached(clients);
      return {
        applied: { text: `${reached} visitors came`, met: isEnough(reached, VISITORS, scale) },
        outcome: { text: statuses.toString() },
      };
    },
  };
}
