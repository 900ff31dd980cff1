import type { User } from '../core/wire';
import { updateData } from './app-data';
import { ServerConnection, type Status } from './connection';
import { Emitter } from './emitter';
import { closed, hasCode } from './errors';
import { unseatIfGuest } from './former-guest';
import { GroupHandle } from './group';
import { waitForInvitation } from './lobby/invitations';
import { LiveLobby, type LobbySettings } from './lobby/live-lobby';
import { LobbyTracker } from './lobby/lobby-tracker';
import { LobbyWatcher } from './lobby/lobby-watcher';
import { waitForNextMatch } from './match/next-match';
import { restCalls, SharedMatch } from './match/shared-match';
import { Table } from './match/table';
import { createRest, type Rest, type RestCall, type RestContext } from './rest';
import type { Invitation, Lobby, Notice, NoticeFields, Tournament } from './shapes';
import { Tickets } from './tickets';
import type { WaitOptions } from './timing';
import { LiveTournament, type TournamentSettings } from './tournament/live-tournament';
import { TournamentWatcher } from './tournament/tournament-watcher';

const DEFAULT_RETRY_FOR_MS = 300_000;
/** Short, because a sign-in or a logout waits for it. */
const UNSEAT_FOR_MS = 2_000;

export interface ClientOptions {
  /** A sign-in token or an API key. */
  token?: string;
  /** How long a call keeps trying while the server answers with `retryAfterMs`. Five minutes by default. */
  retryForMs?: number;
  /** Whether the socket uses compact frames where the server has them. True by default; false keeps to JSON. */
  compact?: boolean;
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

/** One user's client: typed REST calls, and one socket for all their tables and notices. */
export class Client extends Emitter<ClientEvents> {
  readonly url: string;
  readonly get: RestCall<'get'>;
  readonly post: RestCall<'post'>;
  readonly put: RestCall<'put'>;
  readonly patch: RestCall<'patch'>;
  readonly delete: RestCall<'delete'>;
  private bearer: string | undefined;
  private readonly retryForMs: number;
  private readonly compact: boolean;
  private connection: ServerConnection | null = null;
  /** Aborted and replaced by `close()`, so that a closed client can be used again. */
  private closing = new AbortController();
  private pendingSignIns = 0;
  /** The matches that are followed on `connection`. */
  private matches = new Map<string, SharedMatch>();
  private readonly lobbies = new LobbyTracker();
  private readonly tickets = new Tickets((context) => this.restWith(context));

  constructor(
    url = 'http://localhost:3000',
    { token, retryForMs = DEFAULT_RETRY_FOR_MS, compact = true }: ClientOptions = {},
  ) {
    super();
    if (typeof retryForMs !== 'number' || !(retryForMs >= 0))
      throw new TypeError(`retryForMs must be a number of milliseconds, 0 or more: ${retryForMs}`);
    if (typeof compact !== 'boolean')
      throw new TypeError(`compact must be true or false: ${String(compact)}`);
    this.url = baseUrlOf(url);
    this.compact = compact;
    this.bearer = token?.trim() || undefined;
    this.retryForMs = retryForMs;
    const rest = this.restWith({});
    this.get = rest.get;
    this.post = this.lobbies.observe(rest.post);
    this.put = rest.put;
    this.patch = rest.patch;
    this.delete = rest.delete;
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
    const { post } = this.restWith({ token: undefined });
    return this.signIn(post('/v1/auth/guest', { body: { displayName } }));
  }

  /** A guest who registers keeps their id and history. With a token that is no longer good, it makes a new user. */
  register(username: string, password: string): Promise<SignIn> {
    const body = { username, password };
    return this.signInKeepingGuest(['unauthorized'], (post) => post('/v1/auth/register', { body }));
  }

  login(username: string, password: string): Promise<SignIn> {
    const { post } = this.restWith({ token: undefined });
    return this.signIn(post('/v1/auth/login', { body: { username, password } }));
  }

  /** Signs in with an identity provider's token. A guest who is new to the provider keeps their id and history. */
  loginWith(provider: string, idToken: string): Promise<SignIn> {
    const body = { provider, idToken };
    // The token that this client holds may be dead, or no guest's.
    const codes = ['unauthorized', 'already_registered', 'insufficient_scope', 'banned'];
    return this.signInKeepingGuest(codes, (post) => post('/v1/auth/external', { body }));
  }

  /** Closes the client, revokes its token and forgets it. If that fails, the token is kept for another try. */
  async logout(): Promise<void> {
    const token = this.bearer;
    this.close();
    if (token === undefined) return;
    const { post } = this.restWith({ token, stop: this.closing.signal });
    // Cancelling a ticket needs the token.
    await this.tickets.idle();
    await this.unseat(token);
    await post('/v1/auth/logout').catch((error: unknown) => {
      if (!hasCode(error, 'unauthorized')) throw error;
    });
    if (this.bearer === token) this.bearer = undefined;
  }

  /** Opens the socket, so that notices arrive. Whatever needs it does this by itself. */
  connect(): Promise<void> {
    return this.open().online();
  }

  /** Connects a dropped socket at once, and replaces an open one if it does not answer a ping. */
  reconnect(): void {
    this.connection?.reconnectNow();
  }

  /** Follows a match, as a player if you have a seat in it. */
  table(matchId: string): Promise<Table> {
    const connection = this.open();
    const { matches } = this;
    const shared =
      matches.get(matchId) ??
      new SharedMatch(connection, restCalls(this, matchId), matchId, () => matches.delete(matchId));
    matches.set(matchId, shared);
    return Table.open(shared);
  }

  /** The match that you are in, or else your next one. Rejects if your lobby closes or removes you meanwhile. */
  async nextMatch({ signal }: WaitOptions = {}): Promise<Table> {
    signal?.throwIfAborted();
    const closing = this.closing.signal;
    const matchId = await waitForNextMatch(this.open(), this.get, this.lobbies, signal);
    closing.throwIfAborted();
    return this.table(matchId);
  }

  /** Waits in a queue for a match. Aborting cancels the ticket; if that comes too late, you get the match. */
  async queue(queue: string, { signal }: WaitOptions = {}): Promise<Table> {
    const closing = this.closing.signal;
    const connect = (): ServerConnection => this.open();
    const id = await this.tickets.wait({ queue, token: this.bearer, signal, closing, connect });
    if (closing.aborted) throw closed('client', { type: 'match', id });
    return this.table(id);
  }

  createLobby(body: LobbySettings = {}): Promise<LiveLobby> {
    return this.follow(() => this.post('/v1/lobbies', { body }));
  }

  joinLobby(idOrCode: string): Promise<LiveLobby> {
    return this.follow(() => this.post('/v1/lobbies/{idOrCode}/join', { params: { path: { idOrCode } } }));
  }

  /** Follows a lobby without joining it, such as one from `GET /v1/me/lobbies`. */
  lobby(idOrCode: string): Promise<LiveLobby> {
    return this.follow(() => this.get('/v1/lobbies/{idOrCode}', { params: { path: { idOrCode } } }));
  }

  /** Asks for an ended match's rematch, or agrees to it. All who ask get the same lobby. */
  rematch(matchId: string): Promise<LiveLobby> {
    return this.follow(() => this.post('/v1/matches/{matchId}/rematch', { params: { path: { matchId } } }));
  }

  /** An invitation that you have not answered, or else your next one. */
  async nextInvitation({ signal }: WaitOptions = {}): Promise<Invitation> {
    signal?.throwIfAborted();
    return waitForInvitation(this.open(), this.get, signal);
  }

  accept(invitationId: string): Promise<LiveLobby> {
    return this.follow(() =>
      this.post('/v1/invitations/{invitationId}/accept', { params: { path: { invitationId } } }),
    );
  }

  decline(invitationId: string): Promise<Invitation> {
    return this.post('/v1/invitations/{invitationId}/decline', { params: { path: { invitationId } } });
  }

  /** Makes a tournament, without entering it. */
  createTournament(body: TournamentSettings): Promise<LiveTournament> {
    return this.followTournament(() => this.post('/v1/tournaments', { body }));
  }

  joinTournament(idOrCode: string): Promise<LiveTournament> {
    return this.followTournament(() =>
      this.post('/v1/tournaments/{idOrCode}/join', { params: { path: { idOrCode } } }),
    );
  }

  /** Follows a tournament without entering it. */
  tournament(idOrCode: string): Promise<LiveTournament> {
    return this.followTournament(() =>
      this.get('/v1/tournaments/{idOrCode}', { params: { path: { idOrCode } } }),
    );
  }

  async createGroup(name: string): Promise<GroupHandle> {
    return new GroupHandle(this, await this.post('/v1/groups', { body: { name } }));
  }

  async joinGroup(code: string): Promise<GroupHandle> {
    return new GroupHandle(
      this,
      await this.post('/v1/groups/{group}/join', { params: { path: { group: code } } }),
    );
  }

  /** Every group that you are in. One page holds them all. */
  async groups(): Promise<GroupHandle[]> {
    const { items } = await this.get('/v1/me/groups', { params: { query: { limit: 200 } } });
    return items.map((state) => new GroupHandle(this, state));
  }

  /** Reads a value of your app's, changes it and stores it. `change` runs again if the key has been written meanwhile. */
  updateData<Value>(key: string, change: (value: Value | undefined) => Value): Promise<Value> {
    return updateData(this, key, change);
  }

  /** Ends every table, live object, wait and retry, and cancels the ticket of `queue()`. It neither resigns nor signs out. */
  close(): void {
    const { closing, connection } = this;
    const error = closed('client');
    this.closing = new AbortController();
    closing.abort(error);
    connection?.close(error);
  }

  private async follow(ask: () => Promise<Lobby>): Promise<LiveLobby> {
    return new LiveLobby(await LobbyWatcher.open(this.open(), this.get, ask), this);
  }

  private async followTournament(ask: () => Promise<Tournament>): Promise<LiveTournament> {
    return new LiveTournament(await TournamentWatcher.open(this.open(), this.get, ask), this);
  }

  private restWith(overrides: Partial<RestContext>): Rest {
    return createRest(this.url, () => ({
      token: this.bearer,
      stop: this.closing.signal,
      retryForMs: this.retryForMs,
      ...overrides,
    }));
  }

  /** Asks with this client's token, and once more without it if the refusal has one of these codes. */
  private signInKeepingGuest(
    codes: string[],
    ask: (post: RestCall<'post'>) => Promise<SignIn>,
  ): Promise<SignIn> {
    const hadToken = this.bearer !== undefined;
    const anonymous = this.restWith({ token: undefined, stop: this.closing.signal });
    const answer = ask(this.post).catch((error: unknown) => {
      if (!hadToken || !codes.some((code) => hasCode(error, code))) throw error;
      return ask(anonymous.post);
    });
    return this.signIn(answer);
  }

  private async signIn(answer: Promise<SignIn>): Promise<SignIn> {
    let former: string | undefined;
    this.pendingSignIns++;
    try {
      const signIn = await answer;
      former = this.bearer;
      if (signIn.user.id !== this.connection?.user?.id) this.lobbies.reset();
      this.bearer = signIn.token;
      this.connection?.reauthenticate();
    } finally {
      this.pendingSignIns--;
    }
    if (former !== undefined) await this.unseat(former);
    return answer;
  }

  /** Never fails: the token may be dead, and a seat that is left behind expires. */
  private unseat(token: string): Promise<void> {
    const rest = this.restWith({ token, stop: AbortSignal.timeout(UNSEAT_FOR_MS) });
    return unseatIfGuest(rest).catch(() => undefined);
  }

  private open(): ServerConnection {
    if (this.connection && this.connection.status !== 'closed') return this.connection;
    const connection = new ServerConnection(`${this.url.replace(/^http/, 'ws')}/v1/ws`, {
      token: () => this.bearer,
      signingIn: () => this.pendingSignIns > 0,
      retryForMs: this.retryForMs,
      compact: this.compact,
    });
    connection.on('status', (status) => this.emit('status', status));
    connection.on('notice', (notice) => {
      this.lobbies.onNotice(notice, connection.user?.id);
      this.emit('notice', notice);
      this.emit(notice.event, notice.data);
    });
    this.connection = connection;
    this.matches = new Map();
    this.emit('status', connection.status);
    return connection;
  }
}
