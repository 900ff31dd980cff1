import { inParallel } from '../../support/parallel';
import { percentile } from '../../support/stats';
import { addressOf, HttpClient } from '../http-client';
import { Player } from '../player';
import { type FullLobby, storeFullLobbies } from './full-lobbies';
import {
  BURST_LIMIT_MS,
  describeSize,
  isEnough,
  type Load,
  MOST_CLIENTS,
  seconds,
  type Target,
  waitUntil,
} from './load';
import { turnTaker } from './ordinary-play';

const PLAYERS = 4_000;
const SEATS = 4;
const TABLES_SEATED_AT_ONCE = 8;
const PLAYERS_READY_AT_ONCE = 32;

async function seatTable(port: number, table: number, lobby: FullLobby): Promise<Player[]> {
  const host = new HttpClient(port, addressOf(table * SEATS));
  host.token = lobby.tokens[0];
  const { id } = await host.post<{ id: string }>(`/v1/lobbies/${lobby.id}/start`);
  host.disconnect();
  return lobby.tokens.map((token, seat) => {
    const player = new Player(port, addressOf(table * SEATS + seat), token);
    player.follow(id);
    player.connect();
    return player;
  });
}

/** Resolves when all are playing. */
async function seatPlayers({ port, databaseUrl }: Target): Promise<Player[]> {
  const lobbies = await storeFullLobbies(databaseUrl, PLAYERS / SEATS, SEATS);
  const tables = await inParallel(
    lobbies.length,
    (table) => seatTable(port, table, lobbies[table] as FullLobby),
    TABLES_SEATED_AT_ONCE,
  );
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
  async prepare(target) {
    const { scale } = target;
    const players = await seatPlayers(target);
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
