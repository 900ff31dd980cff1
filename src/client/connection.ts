import { CLOSE_CODES, type User } from '../core/wire';
import { onBrowserResume } from './browser-events';
import { Emitter } from './emitter';
import { ApiError, hasCode, unreachable } from './errors';
import type { CommandName, Commands, Notice, Scoreboard } from './shapes';
import { disconnected, type Push, Socket } from './socket';
import { abortable, backOffMs, deferred, sleep } from './timing';

/** A connection that has been online retries for ever. One that never got an answer probably has a wrong address. */
const FIRST_ATTEMPTS = 5;
/** Up to this share is added to `retryAfterMs` at random, because many sockets may be given the same wait. */
const JITTER = 0.25;
const UNNUMBERED_MATCH_FRAMES = ['presence.updated', 'emote.sent'];

export type Status = 'connecting' | 'online' | 'reconnecting' | 'closed';

export interface ConnectionOptions {
  token(): string | undefined;
  /** While the token is being replaced, a refusal of the old one is not final. */
  signingIn(): boolean;
  retryForMs: number;
  compact: boolean;
}

export interface ConnectionEvents {
  status: Status;
  push: Push;
  notice: Notice;
  scoreboard: Scoreboard;
}

/** What following a match needs of a connection. A local match has one too. */
export interface MatchConnection extends Pick<
  ServerConnection,
  'user' | 'error' | 'closed' | 'on' | 'request' | 'retrying'
> {
  readonly options: Pick<ConnectionOptions, 'retryForMs'>;
}

/** A signed-in connection that replaces its socket when that drops. Once closed, it stays closed. */
export class ServerConnection extends Emitter<ConnectionEvents> {
  status: Status = 'connecting';
  user: User | null = null;
  /** Why it closed. */
  error: ApiError | null = null;
  private readonly closing = new AbortController();
  /** Aborts with `error`. */
  readonly closed: AbortSignal = this.closing.signal;
  private socket: Socket | null = null;
  private failures = 0;
  private attemptsLeft = FIRST_ATTEMPTS;
  private readonly createdAt = performance.now();
  /** When the server's `retryAfterMs` runs out. */
  private notBefore = 0;
  private reconnectTimer?: ReturnType<typeof setTimeout>;
  private isOnline = deferred();
  private readonly stopListening = onBrowserResume(() => this.reconnectNow());

  constructor(
    private readonly url: string,
    readonly options: ConnectionOptions,
  ) {
    super();
    this.connect();
  }

  /** Resolves when commands can be sent, and rejects once the connection has closed. */
  online(): Promise<void> {
    return this.isOnline.promise;
  }

  /** Sends a command once. */
  request<Name extends CommandName>(
    event: Name,
    data: Commands[Name]['data'],
  ): Promise<Commands[Name]['ack']> {
    if (this.status === 'online' && this.socket) return this.socket.request(event, data);
    return Promise.reject(this.error ?? disconnected());
  }

  /** Repeats the attempt after each transient failure, so it must be safe to repeat. */
  async retrying<Value>(
    attempt: () => Promise<Value>,
    signal: AbortSignal,
    retryForMs = Infinity,
  ): Promise<Value> {
    const deadline = performance.now() + retryForMs;
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!hasCode(error, 'disconnected', 'unavailable', 'rate_limited')) throw error;
        if (error.code !== 'disconnected') {
          const waitMs = error.retryAfterMs ?? backOffMs(failures);
          if (performance.now() + waitMs > deadline) throw error;
          await sleep(waitMs, signal, this.closed);
        }
        await abortable(this.online(), signal);
      }
    }
  }

  /** Skips the back-off, but not a wait that the server asked for. */
  reconnectNow(): void {
    if (this.status === 'closed' || performance.now() < this.notBefore) return;
    this.failures = 0;
    if (this.socket?.open) this.socket.probe();
    else this.connect();
  }

  /** Replaces the socket with one that signs in with the current token. */
  reauthenticate(): void {
    if (this.status === 'closed') return;
    this.failures = 0;
    this.scheduleReconnect();
  }

  close(error: ApiError): void {
    if (this.status === 'closed') return;
    this.error = error;
    this.disconnect();
    this.stopListening();
    this.closing.abort(error);
    this.setStatus('closed');
  }

  private setStatus(status: Status): void {
    if (this.status === 'online') this.isOnline = deferred();
    this.status = status;
    if (status === 'online') this.isOnline.resolve();
    if (this.error) this.isOnline.reject(this.error);
    this.emit('status', status);
  }

  private disconnect(): void {
    clearTimeout(this.reconnectTimer);
    this.socket?.disconnect();
    this.socket = null;
  }

  private scheduleReconnect(): void {
    this.disconnect();
    const waitMs = Math.max(this.notBefore - performance.now(), backOffMs(this.failures++));
    this.reconnectTimer = setTimeout(() => this.connect(), waitMs);
    if (this.status === 'online') this.setStatus('reconnecting');
  }

  private connect(): void {
    this.disconnect();
    const socket: Socket = new Socket(this.url, this.options.compact, {
      opened: () => void this.authenticate(socket),
      pushed: (push) => {
        const { event, data } = push;
        if (data.seq !== undefined || UNNUMBERED_MATCH_FRAMES.includes(event)) this.emit('push', push);
        else if (event === 'scoreboard.updated') this.emit('scoreboard', data as Scoreboard);
        else this.emit('notice', { event, data } as Notice);
      },
      // Resetting this on open would hammer a server that accepts sockets and then drops them.
      healthy: () => void (this.status === 'online' && (this.failures = 0)),
      lost: (code, refusal) =>
        code === CLOSE_CODES.signInAgain ? this.onTokenRefused(refusal) : this.onLost(refusal),
    });
    this.socket = socket;
  }

  private async authenticate(socket: Socket): Promise<void> {
    const token = this.options.token();
    try {
      const user = token ? (await socket.request('auth', { token })).user : null;
      if (this.socket !== socket) return;
      this.user = user;
      this.setStatus('online');
    } catch (error) {
      if (this.socket !== socket) return;
      if (hasCode(error, 'unauthorized', 'invalid_request', 'banned')) this.onTokenRefused(error);
      else this.onLost(error as ApiError);
    }
  }

  private onLost(refusal?: ApiError): void {
    const first = this.status === 'connecting';
    if (refusal?.retryAfterMs !== undefined) {
      this.notBefore = performance.now() + refusal.retryAfterMs * (1 + JITTER * Math.random());
      if (first && this.notBefore > this.createdAt + this.options.retryForMs) return this.close(refusal);
      // The server has answered, so the address is right.
      this.attemptsLeft = FIRST_ATTEMPTS;
    } else if (first && --this.attemptsLeft === 0) return this.close(unreachable(this.url));
    this.scheduleReconnect();
  }

  private onTokenRefused(refusal?: ApiError): void {
    if (this.options.signingIn()) this.scheduleReconnect();
    else if (refusal?.code === 'banned') this.close(refusal);
    else this.close(new ApiError({ code: 'unauthorized', detail: 'The token is not good. Sign in again.' }));
  }
}
