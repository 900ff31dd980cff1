import { CLOSE_CODES, type CommandName, type Commands, type User } from '../protocol';
import { Emitter } from './emitter';
import { ApiError, hasCode, unreachable } from './errors';
import { disconnected, Socket, type Push } from './socket';
import { backOffMs, deferred } from './timing';

/** A connection that has been online tries for ever. One that never was has probably a wrong address. */
const FIRST_ATTEMPTS = 5;

export type Status = 'connecting' | 'online' | 'reconnecting' | 'closed';

/** A signed-in connection that outlives its sockets. Once closed, it stays closed. */
export class Connection extends Emitter<{ status: Status; push: Push }> {
  status: Status = 'connecting';
  user: User | null = null;
  /** Why it closed. */
  error: ApiError | null = null;
  /** While the token is being replaced, a refusal of the old one is not final. */
  renewing = false;
  private socket: Socket | null = null;
  private failures = 0;
  private reconnectTimer?: ReturnType<typeof setTimeout>;
  private isOnline = deferred();
  private readonly pauses = new Set<() => void>();

  constructor(
    private readonly url: string,
    private readonly token: () => string | undefined,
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

  /** Makes the attempt again after each failure that passes. It must be safe to repeat. */
  async retrying<Value>(attempt: () => Promise<Value>): Promise<Value> {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!hasCode(error, 'disconnected', 'unavailable', 'rate_limited')) throw error;
        if (error.code !== 'disconnected') await this.pause(error.retryAfterMs ?? backOffMs(failures));
        await this.online();
      }
    }
  }

  /** Drops the socket, and dials again after a wait. */
  reconnect(leastWaitMs = 0): void {
    if (this.status === 'closed') return;
    if (this.status === 'connecting' && this.failures + 1 >= FIRST_ATTEMPTS)
      return this.close(unreachable(this.url));
    this.disconnect();
    this.reconnectTimer = setTimeout(() => this.connect(), Math.max(leastWaitMs, backOffMs(this.failures++)));
    if (this.status === 'online') this.setStatus('reconnecting');
  }

  close(error: ApiError): void {
    if (this.status === 'closed') return;
    this.error = error;
    this.disconnect();
    for (const wake of this.pauses) wake();
    this.setStatus('closed');
  }

  private pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.pauses.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, this.error ? 0 : ms);
      this.pauses.add(wake);
    });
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

  private connect(): void {
    const socket: Socket = new Socket(this.url, {
      opened: () => void this.authenticate(socket),
      pushed: (push) => this.emit('push', push),
      // Not at once on opening, or a server that takes sockets and drops them would be hammered.
      healthy: () => void (this.status === 'online' && (this.failures = 0)),
      lost: (code) => (code === CLOSE_CODES.signInAgain ? this.refuseToken() : this.reconnect()),
    });
    this.socket = socket;
  }

  private async authenticate(socket: Socket): Promise<void> {
    const token = this.token();
    try {
      const user = token ? (await socket.request('auth', { token })).user : null;
      if (this.socket !== socket) return;
      this.user = user;
      this.setStatus('online');
    } catch (error) {
      if (this.socket !== socket) return;
      if (hasCode(error, 'unauthorized', 'invalid_request')) this.refuseToken();
      else this.reconnect((error as ApiError).retryAfterMs);
    }
  }

  private refuseToken(): void {
    if (this.renewing) this.reconnect();
    else this.close(new ApiError({ code: 'unauthorized', detail: 'The token is not good. Sign in again.' }));
  }
}
