import { type Client, DEADLINE_MS, newClient, RETRY_MS } from './client';
import { awaitReply, RedisFailure, SILENCE } from './failure';
import type { Sender } from './topology';

/** The errors with which a replica refuses commands. */
const REPLICA_CODES: readonly (string | null)[] = ['READONLY', 'MASTERDOWN'];

/** One connection that keeps coming back, and is replaced when it goes silent. */
export class Connection implements Sender {
  /** Undefined until the connection is opened. */
  client: Client | undefined;
  private closed = false;

  constructor(
    private readonly url: () => string,
    private readonly events: { up?(client: Client): void; down?(reason: string): void } = {},
  ) {}

  /** Rejects with the first failure, so that a wrong address stops the start. */
  open(): Promise<void> {
    return new Promise((resolve, reject) => {
      const client = newClient(this.url());
      // node-redis would wait for ever on a link that goes silent during its handshake.
      let handshake: NodeJS.Timeout | undefined;
      this.client = client
        .on('connect', () => {
          handshake = setTimeout(() => {
            reject(new Error(SILENCE));
            this.replace(client, SILENCE);
          }, DEADLINE_MS).unref();
        })
        .on('ready', () => {
          clearTimeout(handshake);
          this.events.up?.(client);
          resolve();
        })
        .on('error', (error: Error) => {
          clearTimeout(handshake);
          if (client !== this.client) return;
          this.events.down?.(error.message || error.name);
          reject(error);
        });
      client.connect().catch(reject);
    });
  }

  send<Reply>(args: string[]): Promise<Reply> {
    const { client } = this;
    if (!client) return Promise.reject(new RedisFailure('not connected', null));
    return awaitReply(client.sendCommand<Reply>(args), () => this.replace(client, SILENCE)).catch(
      (failure: RedisFailure) => {
        // After a failover the address leads to the new primary, but an open connection stays with the old one.
        if (REPLICA_CODES.includes(failure.replyCode))
          setTimeout(() => this.replace(client, 'it is a replica'), RETRY_MS).unref();
        throw failure;
      },
    );
  }

  close(): void {
    this.closed = true;
    if (this.client?.isOpen) this.client.destroy();
  }

  /** Connects anew, unless that client has been replaced already. Every command that waits on it fails. */
  replace(useless: Client, reason: string): void {
    if (this.closed || useless !== this.client) return;
    this.events.down?.(reason);
    if (useless.isOpen) useless.destroy();
    this.open().catch(() => undefined);
  }
}
