import { PrismaPg } from '@prisma/adapter-pg';
import { Pool, type QueryConfig, type QueryResult } from 'pg';
import type { Logger } from '../logger';
import { CircuitBreaker } from './circuit-breaker';
import { BEGIN, type Connection } from './connection';
import { DatabaseFailure, type FailureCode, isDatabaseOutage } from './outage';
import { ConnectionPool } from './pool';
import type { ConnectionSettings } from './url';

/** An outage fails every request, so each kind is logged at most this often. */
const LOG_EVERY_MS = 10_000;

/** The timeout keeps a node that freezes inside a transaction from holding its row locks. */
const BEGIN_INTERACTIVE = `${BEGIN}; SET LOCAL idle_in_transaction_session_timeout = '15s'`;

/** What Prisma's adapter calls on the connection that it holds for a transaction. */
interface Lease {
  query(query: QueryConfig): Promise<QueryResult>;
  release(): void;
  on(): void;
  removeListener(): void;
}

/** Runs Prisma's queries on the pool, behind the circuit breaker. */
export class Driver {
  private readonly pool: ConnectionPool;
  private readonly breaker: CircuitBreaker;
  private readonly loggedAt = new Map<FailureCode, number>();

  constructor(
    settings: ConnectionSettings,
    private readonly logger: Logger,
  ) {
    // One connection is the probe's.
    this.pool = new ConnectionPool(settings, Math.max(1, settings.connectionLimit - 1));
    this.breaker = new CircuitBreaker(settings, {
      busy: (): boolean => this.pool.busy,
      opened: (failure): void => {
        this.log(failure);
        this.pool.failAll(failure);
      },
      closed: (): void => logger.info('PostgreSQL is available again'),
    });
  }

  get waiting(): number {
    return this.pool.waiting;
  }

  /** The adapter takes only an instance of `pg`'s pool, on which it calls these two methods. */
  adapter(): PrismaPg {
    const methods = {
      connect: (): Promise<Lease> => this.lease(),
      query: (query: QueryConfig): Promise<QueryResult> => this.queryAlone(query),
    };
    return new PrismaPg(Object.assign(new Pool(), methods));
  }

  /** Why PostgreSQL cannot be used now, or null if it can. */
  async check(): Promise<DatabaseFailure | null> {
    return this.breaker.failure ?? this.breaker.probe();
  }

  close(): void {
    const failure = new DatabaseFailure('DATABASE_UNREACHABLE', 'this node has disconnected');
    this.breaker.stop(failure);
    this.pool.failAll(failure);
  }

  private async acquire(): Promise<Connection> {
    if (this.breaker.failure) throw this.breaker.failure;
    this.breaker.start();
    return this.pool.acquire().catch((error: unknown) => this.fail(error));
  }

  private async queryAlone(query: QueryConfig): Promise<QueryResult> {
    const connection = await this.acquire();
    // Prisma names the schema in the SQL that it writes. Raw SQL needs the search path that a transaction sets.
    const answer = query.text.includes('"public"."')
      ? connection.query(query)
      : connection.queryInTransaction(query);
    return this.observe(connection, answer).finally(() => this.pool.release(connection));
  }

  private async lease(): Promise<Lease> {
    let connection: Connection | null = await this.acquire();
    return {
      query: async (query): Promise<QueryResult> => {
        // Prisma ends a transaction that runs out of time, even between the statements of one nested write.
        if (!connection) throw new DatabaseFailure('DATABASE_TIMEOUT', 'the transaction has ended');
        return this.observe(connection, connection.query(query.text === 'BEGIN' ? BEGIN_INTERACTIVE : query));
      },
      release: (): void => {
        if (connection) this.pool.release(connection);
        connection = null;
      },
      // The adapter listens for a connection's errors, which here reach it through its queries.
      on: (): void => undefined,
      removeListener: (): void => undefined,
    };
  }

  /** Reports a query's outcome to the circuit breaker and the log. */
  private async observe(connection: Connection, answer: Promise<QueryResult>): Promise<QueryResult> {
    try {
      const result = await answer;
      this.breaker.noteAnswer();
      return result;
    } catch (error) {
      const readOnly = error instanceof DatabaseFailure && error.code === 'DATABASE_READ_ONLY';
      // A connection that was dropped earlier only repeats why, and must not open the breaker again.
      if (readOnly && !connection.lost) this.breaker.open(error);
      return this.fail(error);
    }
  }

  private fail(error: unknown): never {
    if (error instanceof DatabaseFailure && isDatabaseOutage(error)) this.log(error);
    throw error;
  }

  private log({ code, message }: DatabaseFailure): void {
    const now = performance.now();
    if (now - (this.loggedAt.get(code) ?? -Infinity) < LOG_EVERY_MS) return;
    this.loggedAt.set(code, now);
    this.logger.warn('PostgreSQL is unavailable', { code, cause: message });
  }
}
