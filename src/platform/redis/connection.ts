import { ErrorReply } from 'redis';
import { Problem } from '../problem';
import { type Client, DEADLINE_MS, newClient, RETRY_MS } from './client';

const SILENCE = `no answer within ${DEADLINE_MS} ms`;

/** The errors with which a replica refuses commands. */
const REPLICA_CODES = ['READONLY', 'MASTERDOWN'];

/** A failed command. Clients get `unavailable` and the error's code; `reason` is the whole error, for the log. */
export class RedisFailure extends Problem {
  constructor(
    readonly reason: string,
    /** The first word of Redis's error, such as `OOM`. Null if Redis did not answer. */
    readonly replyCode: string | null,
  ) {
    const detail = replyCode ? `Redis refused a command (${replyCode}).` : 'Redis is not answering.';
    super(503, 'unavailable', detail, { retryAfterMs: 500 });
  }
}

/** Whether Redis refused a command with this code, in which case the command had no effect. */
export function isRefusal(error: unknown, replyCode: string): boolean {
  return error instanceof RedisFailure && error.replyCode === replyCode;
}

/** One connection that keeps coming back, and is replaced when it goes silent. */
export class Connection {
  /** Undefined until the connection is opened. */
  client: Client | undefined;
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
      client.connect().catch(reject);
    });
  }

  /** Any failure is `unavailable`, and leaves the command's outcome unknown. */
  send<Reply>(args: string[]): Promise<Reply> {
    const { client } = this;
    if (!client) return Promise.reject(new RedisFailure('not connected', null));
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
          // After a failover the address leads to the new primary, but an open connection stays with the old one.
          if (answer && REPLICA_CODES.includes(answer))
            setTimeout(() => this.replace(client, 'it is a replica'), RETRY_MS).unref();
          reject(new RedisFailure((error as Error).message, answer));
        },
      );
    });
  }

  close(): void {
    this.closed = true;
    if (this.client?.isOpen) this.client.destroy();
  }

  /** Connects anew, unless that client has been replaced already. Every command that waits on it fails. */
  replace(useless: Client, reason: string): void {
    if (this.closed || useless !== this.client) return;
    this.events.down(reason);
    if (useless.isOpen) useless.destroy();
    this.open().catch(() => undefined);
  }
}
