import type { ApiError, BotLevel, Client, Lobby, PresetName, Table } from '../../client';
import { lobbyScreen, queueScreen } from './screen';
import type { Terminal } from './terminal';

export interface Wishes {
  bots?: number;
  level: BotLevel;
  preset: PresetName;
  invite?: boolean;
  join?: string;
  queue?: string;
}

/** A way to a table, which can be taken again for a rematch. */
export interface Way {
  table(signal: AbortSignal): Promise<Table>;
  leave(): Promise<unknown>;
}

function queueWay(client: Client, terminal: Terminal, queue: string): Way {
  return {
    table(signal) {
      const since = performance.now();
      terminal.show({ draw: () => queueScreen(queue, performance.now() - since) });
      return client.queue(queue, { signal });
    },
    leave: () => Promise.resolve(),
  };
}

class LobbyWay implements Way {
  private readonly at: { params: { path: { idOrCode: string } } };
  private readonly removed = new AbortController();
  private problem = '';

  constructor(
    private readonly client: Client,
    private readonly terminal: Terminal,
    private readonly userId: string,
    private readonly wishes: Wishes,
    private lobby: Lobby,
  ) {
    this.at = { params: { path: { idOrCode: lobby.code } } };
    client.on('lobby.updated', ({ lobby }) => this.see(lobby));
  }

  async addBot(): Promise<void> {
    const body = { level: this.wishes.level };
    this.see(await this.client.post('/v1/lobbies/{idOrCode}/bots', { ...this.at, body }));
  }

  async table(signal: AbortSignal): Promise<Table> {
    const { client, wishes } = this;
    if (!wishes.invite && wishes.join === undefined) return client.table(await this.start());
    this.terminal.show({
      draw: () => lobbyScreen(this.lobby, this.userId, client.url, this.problem),
      press: (key) => {
        this.problem = '';
        if (this.lobby.hostId !== this.userId) return;
        const done = key === 'return' ? this.start() : key === 'b' ? this.addBot() : null;
        done?.catch((error: ApiError) => (this.problem = error.detail));
      },
    });
    // What changed before the socket was open came in no notice.
    await client.connect();
    this.see(await client.get('/v1/lobbies/{idOrCode}', this.at));
    return client.nextMatch({ signal: AbortSignal.any([signal, this.removed.signal]) });
  }

  leave(): Promise<unknown> {
    return this.client.post('/v1/lobbies/{idOrCode}/leave', this.at);
  }

  private async start(): Promise<string> {
    return (await this.client.post('/v1/lobbies/{idOrCode}/start', this.at)).id;
  }

  private see(lobby: Lobby): void {
    if (lobby.id !== this.lobby.id || lobby.version <= this.lobby.version) return;
    this.lobby = lobby;
    this.problem = '';
    if (!lobby.seats.some(({ user }) => user.id === this.userId)) {
      this.removed.abort(new Error('The lobby has closed, or its host has removed you.'));
    }
    this.terminal.draw();
  }
}

export async function wayFor(
  client: Client,
  terminal: Terminal,
  userId: string,
  wishes: Wishes,
): Promise<Way> {
  const { queue, join, invite, preset } = wishes;
  if (queue !== undefined) return queueWay(client, terminal, queue);
  if (join !== undefined) {
    const lobby = await client.post('/v1/lobbies/{idOrCode}/join', { params: { path: { idOrCode: join } } });
    return new LobbyWay(client, terminal, userId, wishes, lobby);
  }
  const way = new LobbyWay(
    client,
    terminal,
    userId,
    wishes,
    await client.post('/v1/lobbies', { body: { preset } }),
  );
  for (let left = wishes.bots ?? (invite ? 0 : 1); left > 0; left--) await way.addBot();
  return way;
}
