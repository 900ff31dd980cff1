import { type Client, newClient } from './client';
import { awaitReply, reasonOf, RedisFailure, SILENCE } from './failure';

export type Argument = string | Buffer;

export interface Sender {
  /** Any failure is a `RedisFailure`, and leaves the command's outcome unknown unless Redis refused it. */
  send<Reply>(args: Argument[]): Promise<Reply>;
}

const RETRY_MS = 300;

/** The errors with which a replica refuses commands. */
const REPLICA_CODES: readonly (string | null)[] = ['READONLY', 'MASTERDOWN'];

/** A connection to one Redis server. It reconnects when it is lost, or when the server stops answering. */
export class RedisConnection implements Sender {
  /** Undefined between one client and the next. */
  client: Client | undefined;
  private closed = false;
  private failures = 0;

  constructor(
    readonly url: URL,
    private readonly listed: readonly URL[],
    private readonly events: { up?(client: Client): void; down?(reason: string): void } = {},
  ) {}

  /** Rejects with the first failure, so that a wrong address stops the start, but keeps trying until it is closed. */
  async open(): Promise<void> {
    const client = (this.client = newClient(this.url, this.listed));
    client.on('error', (error: Error) => this.replace(client, reasonOf(error)));
    await new Promise((resolve, reject) => {
      client.on('error', reject);
      // node-redis would wait for ever on a link that goes silent during its handshake.
      awaitReply(client.connect(), () => client.emit('error', new Error(SILENCE))).then(resolve, reject);
    });
    this.failures = 0;
    if (client === this.client) this.events.up?.(client);
  }

  send<Reply>(args: Argument[]): Promise<Reply> {
    return this.use((client) => client.sendCommand<Reply>(args));
  }

  /** Runs a command, and fails it if Redis does not answer in time. */
  use<Reply>(command: (client: Client) => Promise<Reply>): Promise<Reply> {
    const { client } = this;
    if (!client?.isReady) return Promise.reject(new RedisFailure('not connected', null));
    return awaitReply(command(client), () => this.replace(client, SILENCE)).catch((failure: RedisFailure) => {
      // After a failover the address leads to the new primary, but an open connection stays with the old one.
      if (REPLICA_CODES.includes(failure.replyCode))
        setTimeout(() => this.replace(client, 'it is a replica'), RETRY_MS).unref();
      throw failure;
    });
  }

  close(): void {
    this.closed = true;
    if (this.client?.isOpen) this.client.destroy();
  }

  /** Connects anew, unless that client has been replaced already. Every command that waits on it fails. */
  replace(useless: Client, reason: string): void {
    if (this.closed || useless !== this.client) return;
    this.client = undefined;
    this.events.down?.(reason);
    if (useless.isOpen) useless.destroy();
    const reopen = (): unknown => this.closed || this.open().catch(() => undefined);
    setTimeout(reopen, Math.min(50 * this.failures++, RETRY_MS)).unref();
  }
}

/** Sends one command on a connection of its own. */
export async function askOnce<Reply>(url: URL, listed: readonly URL[], args: Argument[]): Promise<Reply> {
  const connection = new RedisConnection(url, listed);
  try {
    await connection.open();
    return await connection.send<Reply>(args);
  } finally {
    connection.close();
  }
}
