import { Client, type components, type MatchEvent, type Table } from '../../src/client';

const clients: Client[] = [];
afterEach(() => {
  for (const client of clients.splice(0)) client.close();
});

/** An SDK client that is closed after the test. */
export function newClient(url: string, token?: string) {
  const client = new Client(url, { token });
  clients.push(client);
  return client;
}

export async function guestAt(url: string, name?: string) {
  const client = newClient(url);
  await client.guest(name);
  return client;
}

/** Seats the clients in order, and starts the match. Nobody is ready yet. */
export async function seat([host, ...others]: Client[], body: components['schemas']['NewLobby']) {
  const { code } = await host!.post('/v1/lobbies', { body });
  const params = { path: { idOrCode: code } };
  for (const other of others) await other.post('/v1/lobbies/{idOrCode}/join', { params });
  return (await host!.post('/v1/lobbies/{idOrCode}/start', { params })).id;
}

/** Plays the table as a bot, and gives the events that it receives. Nobody covers a combination. */
export function autoplay(table: Table, { slaps = true } = {}) {
  const events: MatchEvent[] = [];
  table.on('event', (event) => events.push(event));
  table.on('change', () => {
    if (!table.slappable) void table.play();
    else if (slaps) void table.slap();
  });
  void table.ready();
  return events;
}
