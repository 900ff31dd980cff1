import { Socket } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { Client, DatabaseError, type QueryConfig, type QueryResult, type QueryResultRow } from 'pg';
import { requireChannelBinding } from './channel-binding';
import { DatabaseFailure, failureFromServer } from './outage';
import type { ConnectionSettings } from './url';

/**
 * Prisma writes and reads times as if the session had these settings. PgBouncer refuses them in `options`,
 * but it remembers these two for each client that sets them, and applies them to every transaction.
 */
const SESSION = "SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'";

/** Other settings are made for one transaction, because behind PgBouncer a session is shared with strangers. */
export const BEGIN = 'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path = public';

const WRONG_PASSWORD = '28P01';

/**
 * One connection to PostgreSQL. `pg` gives no code to many errors of a connection, so they are told from
 * a query's own errors here, by where they come from, and thrown as a `DatabaseFailure`.
 */
export class Connection {
  private client: Client | undefined;
  private socket: Socket | undefined;
  private failure: DatabaseFailure | undefined;
  private running = 0;

  constructor(private readonly settings: ConnectionSettings) {}

  get lost(): boolean {
    return this.failure !== undefined;
  }

  /** Open, with no query running and no transaction begun. */
  get reusable(): boolean {
    return !this.lost && this.running === 0 && this.client?.getTransactionStatus() === 'I';
  }

  get bytesRead(): number {
    return this.socket?.bytesRead ?? 0;
  }

  async open(): Promise<void> {
    const { connectTimeoutMs } = this.settings;
    const timer = setTimeout(() => {
      this.destroy(new DatabaseFailure('DATABASE_UNREACHABLE', `no connection in ${connectTimeoutMs} ms`));
    }, connectTimeoutMs);
    try {
      this.client = await this.connect();
      this.client.on('error', (error) => this.destroy(connectionFailure(error)));
      await this.query(SESSION);
    } catch (error) {
      throw this.destroy(connectionFailure(error));
    } finally {
      clearTimeout(timer);
    }
  }

  async query<Row extends QueryResultRow>(
    query: string | QueryConfig,
    timeoutMs: number = this.settings.queryTimeoutMs,
  ): Promise<QueryResult<Row>> {
    if (this.failure) throw this.failure;
    if (!this.client) throw new Error('The connection has not been opened');
    // The query may still be running, so nothing else can be sent on this connection.
    const timer = setTimeout(() => {
      this.destroy(new DatabaseFailure('DATABASE_TIMEOUT', `no answer to a query in ${timeoutMs} ms`));
    }, timeoutMs);
    this.running++;
    try {
      return await this.client.query<Row>(query);
    } catch (error) {
      const failure = failureFromServer(error);
      // The server is about to close the connection, which must not be lent out before it has.
      if (failure?.code === 'DATABASE_UNREACHABLE') this.destroy(failure);
      throw failure ?? (this.failure as DatabaseFailure | undefined) ?? error;
    } finally {
      this.running--;
      clearTimeout(timer);
    }
  }

  /** Runs one query in a transaction of its own, to give it the settings of `BEGIN`. It takes one round trip. */
  async queryInTransaction(query: QueryConfig): Promise<QueryResult> {
    const steps = [this.query(BEGIN), this.query(query), this.query('COMMIT')] as const;
    // After an error, COMMIT rolls back. The connection is free only once it has.
    await Promise.allSettled(steps);
    return (await Promise.all(steps))[1];
  }

  /**
   * Fails the running query and every later one, so an open transaction can never commit.
   * Returns the first failure that the connection met.
   */
  destroy(failure: DatabaseFailure): DatabaseFailure {
    this.failure ??= failure;
    this.socket?.destroy();
    return this.failure;
  }

  /** Does not wait for the server, which may hang. */
  close(): void {
    if (this.reusable) void this.client?.end();
    this.destroy(new DatabaseFailure('DATABASE_UNREACHABLE', 'the connection has been closed'));
  }

  private async connect(): Promise<Client> {
    const errors: unknown[] = [];
    for (const ssl of this.settings.transports) {
      try {
        return await this.connectBy(ssl);
      } catch (error) {
        if (this.lost || (error instanceof DatabaseError && error.code === WRONG_PASSWORD)) throw error;
        this.socket?.destroy();
        errors.push(error);
      }
    }
    // The server's own reason says more than that it has no TLS.
    throw errors.find((error) => error instanceof DatabaseError) ?? errors.at(-1);
  }

  private async connectBy(ssl: ConnectionOptions | false): Promise<Client> {
    const { connectionString, channelBinding } = this.settings;
    const socket = (this.socket = new Socket());
    const client = new Client({
      connectionString,
      // A copy, because `pg` changes it.
      ssl: ssl && { ...ssl },
      pipeline: true,
      stream: (): Socket => socket,
      enableChannelBinding: channelBinding !== 'disable' && ssl !== false,
    });
    client.on('error', () => undefined);
    const assertBound = channelBinding === 'require' ? requireChannelBinding(client, socket) : undefined;
    await client.connect();
    assertBound?.();
    return client;
  }
}

function connectionFailure(error: unknown): DatabaseFailure {
  if (error instanceof DatabaseFailure) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  return (
    failureFromServer(error) ??
    new DatabaseFailure(
      error instanceof DatabaseError ? 'DATABASE_REFUSED' : 'DATABASE_UNREACHABLE',
      message || String(code),
    )
  );
}
