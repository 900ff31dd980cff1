import type { ApiError, BotLevel, Client, Lobby, PresetName, Table } from '../../client';
import { lobbyScreen, queueScreen } from './screen';
import type { Terminal } from './terminal';

export interface MatchOptions {
  bots?: number;
  level: BotLevel;
  preset: PresetName;
  invite?: boolean;
  join?: string;
  queue?: string;
}

/** Where the player's matches come from. Call `table` again for a rematch. */
export interface MatchSource {
  table(signal: AbortSignal): Promise<Table>;
  leave(): Promise<unknown>;
}

function queueSource(client: Client, terminal: Terminal, queue: string): MatchSource {
  return {
    table(signal) {
      const since = performance.now();
      terminal.show({ draw: () => queueScreen(queue, performance.now() - since) });
      return client.queue(queue, { signal });
    },
    leave: () => Promise.resolve(),
  };
}

class LobbySource implements MatchSource {
  private readonly request: { params: { path: { idOrCode: string } } };
  private readonly removed = new AbortController();
  private problem = '';

  constructor(
    private readonly client: Client,
    private readonly terminal: Terminal,
    private readonly userId: string,
    private readonly options: MatchOptions,
    private lobby: Lobby,
  ) {
    this.request = { params: { path: { idOrCode: lobby.code } } };
    client.on('lobby.updated', ({ lobby }) => this.update(lobby));
  }

  async addBot(): Promise<void> {
    const body = { level: this.options.level };
    this.update(await this.client.post('/v1/lobbies/{idOrCode}/bots', { ...this.request, body }));
  }

  async table(signal: AbortSignal): Promise<Table> {
    const { client, options } = this;
    if (!options.invite && options.join === undefined) return client.table(await this.start());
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
    this.update(await client.get('/v1/lobbies/{idOrCode}', this.request));
    return client.nextMatch({ signal: AbortSignal.any([signal, this.removed.signal]) });
  }

  leave(): Promise<unknown> {
    return this.client.post('/v1/lobbies/{idOrCode}/leave', this.request);
  }

  private async start(): Promise<string> {
    return (await this.client.post('/v1/lobbies/{idOrCode}/start', this.request)).id;
  }

  private update(lobby: Lobby): void {
    if (lobby.id !== this.lobby.id || lobby.version <= this.lobby.version) return;
    this.lobby = lobby;
    this.problem = '';
    if (!lobby.seats.some(({ user }) => user.id === this.userId)) {
      this.removed.abort(new Error('The lobby has closed, or its host has removed you.'));
    }
    this.terminal.draw();
  }
}

export async function matchSourceFor(
  client: Client,
  terminal: Terminal,
  userId: string,
  options: MatchOptions,
): Promise<MatchSource> {
  const { queue, join, invite, preset } = options;
  if (queue !== undefined) return queueSource(client, terminal, queue);
  if (join !== undefined) {
    const lobby = await client.post('/v1/lobbies/{idOrCode}/join', { params: { path: { idOrCode: join } } });
    return new LobbySource(client, terminal, userId, options, lobby);
  }
  const source = new LobbySource(
    client,
    terminal,
    userId,
    options,
    await client.post('/v1/lobbies', { body: { preset } }),
  );
  for (let left = options.bots ?? (invite ? 0 : 1); left > 0; left--) await source.addBot();
  return source;
}
