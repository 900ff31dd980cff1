import { createSentinel } from 'redis';
import { addressOf, clientOptions } from './client';

const SENTINEL_PORT = 26_379;

/** Sentinels announce a failover at once. Asking as well covers a lost announcement. */
const ASK_EVERY_MS = 500;

/** A sentinel that says nothing for this long is passed over for the next. */
const SILENCE_MS = 1_500;

/**
 * Follows which server the sentinels name as the primary. Commands do not go through node-redis's client for
 * Sentinel, since it holds them back during a failover and sends them long after their callers gave up.
 */
export class PrimaryWatcher {
  /** With the user, password and database of the first sentinel's URL. */
  url = '';
  private readonly sentinels: Pick<ReturnType<typeof createSentinel>, 'destroy'> & {
    connect(): Promise<unknown>;
  };
  private lastError: unknown;

  constructor(
    urls: readonly [URL, ...URL[]],
    private readonly name: string,
    password: string | undefined,
    onMoved: () => void,
  ) {
    const options = clientOptions(urls[0]);
    const sentinels = createSentinel({
      name,
      RESP: 2,
      sentinelRootNodes: urls.map((url) => addressOf(url, SENTINEL_PORT)),
      sentinelClientOptions: {
        password,
        pingInterval: ASK_EVERY_MS,
        socket: { ...options.socket, connectTimeout: SILENCE_MS, socketTimeout: SILENCE_MS },
      },
      nodeClientOptions: options,
      scanInterval: ASK_EVERY_MS,
      maxCommandRediscovers: 0,
    });
    sentinels.on('error', (error: unknown) => {
      if (error instanceof Error) this.lastError = error;
    });
    sentinels.on('topology-change', (change: { type: string; node: { host: string; port: number } }) => {
      if (change.type !== 'MASTER_CHANGE') return;
      const { host, port } = change.node;
      const url = new URL(urls[0]);
      url.host = `${host.includes(':') ? `[${host}]` : host}:${port}`;
      if (url.href === this.url) return;
      this.url = url.href;
      onMoved();
    });
    this.sentinels = sentinels;
  }

  async open(): Promise<void> {
    await this.sentinels.connect().catch((error: Error) => {
      const cause = this.url || !(this.lastError instanceof Error) ? error : this.lastError;
      throw new Error(`asking the sentinels for "${this.name}" failed: ${cause.message || cause.name}`);
    });
  }

  close(): void {
    this.sentinels.destroy().catch(() => undefined);
  }
}
