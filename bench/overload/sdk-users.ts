import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Client, type Table } from '../../src/client';

export type Way = 'lobby' | 'queue';

/** The time from the first request to the deal, or why there was none. */
export type SdkOutcome = number | string;

/** Node's `fetch` publishes the head of every answer here. */
const ANSWERS = 'undici:request:headers';

async function untilDealt(opening: Promise<Table>): Promise<void> {
  const table = await opening;
  const dealt = new Promise<void>((resolve, reject) => {
    table.on('change', () => table.match.startedAt && resolve());
    table.ended.then(({ result }) => reject(new Error(`the match ended as ${result?.reason}`)), reject);
  });
  await Promise.all([table.ready(), dealt]);
}

async function meetInLobby(host: Client, friend: Client): Promise<void> {
  const { code } = await host.post('/v1/lobbies', { body: {} });
  const params = { path: { idOrCode: code } };
  await friend.post('/v1/lobbies/{idOrCode}/join', { params });
  const { id } = await host.post('/v1/lobbies/{idOrCode}/start', { params });
  await Promise.all([host, friend].map((client) => untilDealt(client.table(id))));
}

/** Two pairs of newcomers with the real SDK and no retries of their own: one meets in a lobby, and one queues. */
export class SdkUsers {
  readonly outcomes: Record<Way, SdkOutcome> = { lobby: 'still waiting', queue: 'still waiting' };
  /** How many refusals of REST calls the SDK has met. */
  refusals = 0;
  private readonly clients: Client[] = [];

  constructor(private readonly url: string) {}

  async getToTheDeal(): Promise<void> {
    subscribe(ANSWERS, this.countRefusal);
    await Promise.all([this.attempt('lobby'), this.attempt('queue')]);
  }

  close(): void {
    unsubscribe(ANSWERS, this.countRefusal);
    for (const client of this.clients) client.close();
  }

  private readonly countRefusal = (message: unknown): void => {
    const { request, response } = message as { request: { path: string }; response: { statusCode: number } };
    if (request.path.startsWith('/v1/') && [429, 503].includes(response.statusCode)) this.refusals++;
  };

  private async attempt(way: Way): Promise<void> {
    const startedAt = performance.now();
    const pair = [new Client(this.url), new Client(this.url)] as const;
    this.clients.push(...pair);
    try {
      await Promise.all(pair.map((client) => client.guest()));
      if (way === 'lobby') await meetInLobby(...pair);
      else await Promise.all(pair.map((client) => untilDealt(client.queue('casual'))));
      this.outcomes[way] = performance.now() - startedAt;
    } catch (error) {
      this.outcomes[way] = (error as Error).message;
    }
  }
}
