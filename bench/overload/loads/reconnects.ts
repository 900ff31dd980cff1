import { inParallel } from '../../support/parallel';
import { percentile } from '../../support/stats';
import { addressOf, HttpClient } from '../http-client';
import { Player } from '../player';
import { BURST_LIMIT_MS, describeSize, isEnough, type Load, MOST_CLIENTS, seconds, waitUntil } from './load';
import { turnTaker } from './ordinary-play';

const PLAYERS = 4_000;
const SEATS = 4;
const TABLES_SEATED_AT_ONCE = 8;
const PLAYERS_READY_AT_ONCE = 32;

async function seatTable(port: number, table: number): Promise<Player[]> {
  const host = new HttpClient(port, addressOf(table * SEATS));
  const others = Array.from(
    { length: SEATS - 1 },
    (_, index) => new HttpClient(port, addressOf(table * SEATS + index + 1)),
  );
  const clients = [host, ...others];
  const players = await Promise.all(
    clients.map(async (client) => new Player(port, client.address, await client.signInAsGuest())),
  );
  const { code } = await host.post<{ code: string }>('/v1/lobbies', { preset: 'classic' });
  for (const client of others) await client.post(`/v1/lobbies/${code}/join`);
  const { id } = await host.post<{ id: string }>(`/v1/lobbies/${code}/start`);
  for (const client of clients) client.disconnect();
  for (const player of players) {
    player.follow(id);
    player.connect();
  }
  return players;
}

/** Resolves when all are playing. */
async function seatPlayers(port: number): Promise<Player[]> {
  const tables = await inParallel(PLAYERS / SEATS, (table) => seatTable(port, table), TABLES_SEATED_AT_ONCE);
  const players = tables.flat();
  for (const player of players) player.onChange = turnTaker(player);
  await inParallel(PLAYERS, async (index) => players[index]?.command('ready'), PLAYERS_READY_AT_ONCE);
  await waitUntil(() => players.every(isPlaying), BURST_LIMIT_MS[1]);
  return players;
}

function isPlaying({ caughtUp, status }: Player): boolean {
  return caughtUp && status === 'playing';
}

export const reconnects: Load = {
  name: 'reconnects',
  describe: (scale) =>
    scale === 1
      ? `${PLAYERS} players at tables of ${SEATS} reconnect at once`
      : `${PLAYERS} players reconnect at once, on ${describeSize(PLAYERS * scale)} sockets`,
  async prepare({ port, scale }) {
    const players = await seatPlayers(port);
    // Seating ten times the players would take minutes, so each comes back on several sockets.
    const moreTabs = Math.min(scale, MOST_CLIENTS / PLAYERS) - 1;
    const tabs = players.flatMap((player) => Array.from({ length: moreTabs }, () => player.secondTab()));
    const sockets = [...players, ...tabs];
    const times: number[] = [];
    let playing = 0;

    function drop(socket: Player, droppedAt: number): void {
      const { onChange } = socket;
      socket.onChange = (): void => {
        times.push(performance.now() - droppedAt);
        socket.onChange = onChange;
        onChange();
      };
      socket.connections = 0;
      socket.drop();
    }

    return {
      async run() {
        playing = players.filter(isPlaying).length;
        const droppedAt = performance.now();
        for (const socket of sockets) drop(socket, droppedAt);
        await waitUntil(() => times.length === sockets.length, BURST_LIMIT_MS[scale]);
      },
      findings() {
        const reached = sockets.filter(({ connections }) => connections > 0).length;
        const [half, last] = [50, 100].map((percent) => seconds(percentile(times, percent)));
        const when = times.length > 0 ? `, half of them in ${half} and the last in ${last}` : '';
        return {
          applied: {
            text: `${playing} were cut off in play; ${reached} sockets opened`,
            met: playing === PLAYERS && isEnough(reached, PLAYERS, scale),
          },
          outcome: {
            text: `${times.length} of ${sockets.length} caught up${when}`,
            met: times.length === sockets.length,
          },
        };
      },
    };
  },
};
