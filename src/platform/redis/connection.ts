import { createClient, ErrorReply } from 'redis';
import { Problem } from '../problem';

/** node-redis times only the wait to be sent, so the wait for an answer is timed here. */
const DEADLINE_MS = 3_000;
const RETRY_MS = 300;
const SILENCE = `no answer within ${DEADLINE_MS} ms`;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- node-redis does not export this type
function newClient(url: string) {
  return createClient({
    url,
    RESP: 2,
    // A command queued during an outage would run long after its caller gave up.
    disableOfflineQueue: true,
    commandOptions: { timeout: undefined },
    socket: {
      connectTimeout: DEADLINE_MS,
      reconnectStrategy: (tries) => Math.min(50 * (tries + 1), RETRY_MS),
    },
  });
}

export type Client = ReturnType<typeof newClient>;

export class UnknownScript extends Error {}

/** A failed command. Clients get `unavailable` and the error's code; `reason` is the whole error, for the log. */
export class RedisFailure extends Problem {
  constructor(
    readonly reason: string,
    replyCode: string | null,
  ) {
    const detail = replyCode ? `Redis refused a command (${replyCode}).` : 'Redis is not answering.';
    super(503, 'unavailable', detail, { retryAfterMs: 500 });
  }
}

/** One connection that keeps coming back, and is replaced when it goes silent. */
export class Connection {
  client!: Client;
  private closed = false;

  constructor(
    private readonly url: string,
    private readonly events: { up(client: Client): void; down(reason: string): void },
  ) {}

  /** Rejects with the first failure, so that a wrong address stops the start. */
  open(): Promise<void> {
    return new Promise((resolve, reject) => {
      const client = newClient(this.url);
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
          this.events.up(client);
          resolve();
        })
        .on('error', (error: Error) => {
          clearTimeout(handshake);
          if (client !== this.client) return;
          this.events.down(error.message || error.name);
          reject(error);
        });
      this.client.connect().catch(reject);
    });
  }

  /** Any failure is `unavailable`, and leaves the command's outcome unknown. */
  send<Reply>(args: string[]): Promise<Reply> {
    const { client } = this;
    return new Promise<Reply>((resolve, reject) => {
      let waiting = true;
      // After a stall of our own, the answer may be waiting unread: look once before giving up.
      const timer = setTimeout(
        () => setImmediate(() => waiting && this.replace(client, SILENCE)),
        DEADLINE_MS,
      );
      const settle = (): void => {
        waiting = false;
        clearTimeout(timer);
      };
      client.sendCommand<Reply>(args).then(
        (reply) => {
          settle();
          resolve(reply);
        },
        (error: unknown) => {
          settle();
          const answer = error instanceof ErrorReply ? (error.message.split(' ', 1)[0] ?? '') : null;
          if (answer === 'NOSCRIPT') return reject(new UnknownScript());
          // After a failover the address leads to the new primary, but an open connection stays with the old one.
          if (answer === 'READONLY')
            setTimeout(() => this.replace(client, 'it is a replica'), RETRY_MS).unref();
          reject(new RedisFailure((error as Error).message, answer));
        },
      );
    });
  }

  close(): void {
    this.closed = true;
    if (this.client.isOpen) this.client.destroy();
  }

  /** Destroying the client fails every command that waits on it. */
  private replace(useless: Client, reason: string): void {
    if (this.closed || useless !== this.client) return;
    this.events.down(reason);
    if (useless.isOpen) useless.destroy();
    this.open().catch(() => undefined);
  }
}
