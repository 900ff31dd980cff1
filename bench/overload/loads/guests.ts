import { percentile } from '../../support/stats';
import { countReached, type HttpClient, newClients } from '../http-client';
import { Player } from '../player';
import {
  BURST_LIMIT_MS,
  describeSize,
  isEnough,
  type Load,
  MOST_CLIENTS,
  seconds,
  startAtOnce,
  waitUntil,
} from './load';
import { turnTaker } from './ordinary-play';

const GUESTS = 2_000;

interface ActivityNotice {
  activity: { type: string; id: string } | null;
}

/** Signs in, queues, gets ready and plays. It queues again if its ticket or its match comes to nothing. */
async function queueAsGuest(client: HttpClient, onDeal: () => void, onRequeue: () => void): Promise<void> {
  const player = new Player(client.port, client.address, await client.signInAsGuest());
  const takeTurn = turnTaker(player);
  let readyFor: string | null = null;
  let dealt = false;

  async function takeTicket(): Promise<void> {
    await client.retry('POST', '/v1/matchmaking/tickets', { body: { queue: 'casual' } });
    client.disconnect();
  }

  player.onNotice = ({ event, data }): void => {
    if (event === 'match.found') player.follow((data as { matchId: string }).matchId);
    if (event !== 'activity.updated' || dealt) return;
    const { activity } = data as ActivityNotice;
    if (activity?.type === 'match') player.follow(activity.id);
    if (activity) return;
    onRequeue();
    void takeTicket();
  };
  player.onChange = (): void => {
    if (player.status === 'playing') {
      if (!dealt) onDeal();
      dealt = true;
      takeTurn();
    } else if (player.status !== 'ended' && readyFor !== player.matchId) {
      readyFor = player.matchId;
      void player.command('ready');
    }
  };
  await takeTicket();
  player.connect();
}

export const guests: Load = {
  name: 'guests',
  describe: (scale) => `${describeSize(GUESTS * scale)} guests sign in and queue at once`,
  prepare({ port, scale }) {
    const count = Math.min(GUESTS * scale, MOST_CLIENTS);
    const clients = newClients(port, count);
    const waits: number[] = [];
    let requeues = 0;
    return {
      async run() {
        void startAtOnce(clients, (client) => {
          const startedAt = performance.now();
          const onDeal = (): void => void waits.push(performance.now() - startedAt);
          return queueAsGuest(client, onDeal, () => requeues++);
        });
        await waitUntil(() => waits.length === count, BURST_LIMIT_MS[scale]);
      },
      findings() {
        const [p50, p99] = [50, 99].map((percent) => seconds(percentile(waits, percent)));
        const reached = countReached(clients);
        const times = waits.length > 0 ? `, after p50 ${p50} and p99 ${p99}` : '';
        return {
          applied: { text: `${reached} guests asked to sign in`, met: isEnough(reached, GUESTS, scale) },
          outcome: {
            text: `${waits.length} of ${count} were dealt in${times}; ${requeues} had to queue again`,
            met: waits.length === count,
          },
        };
      },
    };
  },
};
