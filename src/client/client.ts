import type { Notice, NoticeFields, User } from '../protocol';
import { Emitter } from './emitter';
import { ApiError, closed, hasCode } from './errors';
import { Connection, type Status } from './connection';
import { restCall, type RestCall } from './rest';
import { Table } from './table';
import { deferred } from './timing';

/** Notices can be missed, so a wait also asks the server this often. */
const POLL_MS = 5_000;

export interface ClientOptions {
  /** A sign-in token or an API key. */
  token?: string;
}

export interface WaitOptions {
  signal?: AbortSignal;
}

export interface SignIn {
  user: User;
  token: string;
  expiresAt: string;
}

export interface ClientEvents extends NoticeFields {
  /** Every notice, those of later releases too. */
  notice: Notice;
  status: Status;
}

function baseUrlOf(url: string): string {
  const text = url.trim();
  const parsed = new URL(text.includes('://') ? text : `http://${text}`);
  if (!/^https?:$/.test(parsed.protocol))
    throw new TypeError(`The server's URL must be http or https: ${url}`);
  return parsed.origin + parsed.pathname.replace(/\/+$/, '');
}

/** One user's way to a server: typed REST calls, and one socket for all their tables and notices. */
export class Client extends Emitter<ClientEvents> {
  readonly url: string;
  readonly get: RestCall<'get'>;
  readonly post: RestCall<'post'>;
  readonly patch: RestCall<'patch'>;
  readonly delete: RestCall<'delete'>;
  private bearer: string | undefined;
  private connection: Connection | null = null;
  private readonly tables = new Map<string, Promise<Table>>();

  constructor(url = 'http://localhost:3000', { token }: ClientOptions = {}) {
    super();
    this.url = baseUrlOf(url);
    this.bearer = token?.trim() || undefined;
    this.get = restCall('get', this.url, () => this.bearer);
    this.post = restCall('post', this.url, () => this.bearer);
    this.patch = restCall('patch', this.url, () => this.bearer);
    this.delete = restCall('delete', this.url, () => this.bearer);
  }

  /** Keep it to come back as the same user. */
  get token(): string | undefined {
    return this.bearer;
  }

  /** The socket's. It is `closed` until something needs it. */
  get status(): Status {
    return this.connection?.status ?? 'closed';
  }

  guest(displayName?: string): Promise<SignIn> {
    this.bearer = undefined;
    return this.signIn(this.post('/v1/auth/guest', { body: { displayName } }));
  }

  /** A guest who registers keeps their id and history. */
  register(username: string, password: string): Promise<SignIn> {
    return this.signIn(this.post('/v1/auth/register', { body: { username, password } }));
  }

  login(username: string, password: string): Promise<SignIn> {
    return this.signIn(this.post('/v1/auth/login', { body: { username, password } }));
  }

  /** Opens the socket, so that notices arrive. `table`, `queue` and `nextMatch` do this by themselves. */
  connect(): Promise<void> {
    return this.open().online();
  }

  /** Follows a match, as a player if you have a seat in it. */
  table(matchId: string): Promise<Table> {
    const known = this.tables.get(matchId);
    if (known) return known;
    const table = Table.open(this.open(), matchId, () => this.tables.delete(matchId));
    this.tables.set(matchId, table);
    return table;
  }

  /** The match that you are in, or else the next one that a lobby or a queue seats you in. */
  nextMatch({ signal }: WaitOptions = {}): Promise<Table> {
    return this.waitForMatch(signal, async () => {
      const { activity } = await this.get('/v1/me');
      return activity?.type === 'match' ? activity.id : null;
    });
  }

  /** Waits in a queue for a match. Aborting cancels the ticket; if that comes too late, you get the match. */
  async queue(queue: string, { signal }: WaitOptions = {}): Promise<Table> {
    signal?.throwIfAborted();
    const { id } = await this.post('/v1/matchmaking/tickets', { body: { queue: queue as never } });
    const params = { path: { ticketId: id } };
    try {
      return await this.waitForMatch(signal, async () => {
        const { status, matchId } = await this.get('/v1/matchmaking/tickets/{ticketId}', { params });
        if (matchId !== null || status === 'waiting') return matchId;
        throw new ApiError({ code: 'no_match', detail: `The ticket is ${status}.` });
      });
    } catch (error) {
      if (!signal?.aborted) throw error;
      const { matchId } = await this.delete('/v1/matchmaking/tickets/{ticketId}', { params });
      if (matchId === null) throw error;
      return this.table(matchId);
    }
  }

  /** Closes the socket and every table, so that the process can exit. It neither resigns nor signs out. */
  close(): void {
    this.connection?.close(closed('client'));
  }

  private async signIn(answer: Promise<SignIn>): Promise<SignIn> {
    const { connection } = this;
    if (connection) connection.renewing = true;
    try {
      const signIn = await answer;
      this.bearer = signIn.token;
      this.connection?.reconnect();
      return signIn;
    } finally {
      if (connection) connection.renewing = false;
    }
  }

  private open(): Connection {
    if (this.connection && this.connection.status !== 'closed') return this.connection;
    const connection = new Connection(`${this.url.replace(/^http/, 'ws')}/v1/ws`, () => this.bearer);
    connection.on('status', (status) => this.emit('status', status));
    connection.on('push', ({ event, data }) => {
      if (data.seq !== undefined || event === 'presence.updated') return;
      const notice = { event, data } as Notice;
      this.emit('notice', notice);
      this.emit(notice.event, notice.data);
    });
    this.connection = connection;
    this.emit('status', connection.status);
    return connection;
  }

  /** Asks `look` at once, at each notice and every few seconds, until it names a match. */
  private async waitForMatch(
    signal: AbortSignal | undefined,
    look: () => Promise<string | null>,
  ): Promise<Table> {
    signal?.throwIfAborted();
    const connection = this.open();
    const found = deferred<string>();
    const ask = (): void =>
      void look().then(
        (matchId) => matchId !== null && found.resolve(matchId),
        (error: Error) => hasCode(error, 'unreachable', 'unavailable', 'rate_limited') || found.reject(error),
      );
    const abort = (): void => found.reject(signal?.reason as Error);
    const poll = setInterval(ask, POLL_MS);
    const stops = [
      this.on('notice', ask),
      connection.on('status', () => connection.error && found.reject(connection.error)),
    ];
    signal?.addEventListener('abort', abort);
    ask();
    const matchId = await found.promise.finally(() => {
      clearInterval(poll);
      for (const stop of stops) stop();
      signal?.removeEventListener('abort', abort);
    });
    return this.table(matchId);
  }
}
