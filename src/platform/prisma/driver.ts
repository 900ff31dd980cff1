import { PrismaPg } from '@prisma/adapter-pg';
import { Pool, type QueryConfig, type QueryResult } from 'pg';
import type { Logger } from '../logger';
import { CircuitBreaker } from './circuit-breaker';
import type { Connection } from './connection';
import { type Lender, OpenTransaction } from './open-transaction';
import { DatabaseFailure, type FailureCode, isDatabaseOutage } from './outage';
import { ConnectionPool } from './pool';
import type { ConnectionSettings } from './url';

/** An outage fails every request, so each kind is logged at most this often. */
const LOG_EVERY_MS = 10_000;

/**
 * Prisma has no way to be given a transaction, so this query, which PostgreSQL never sees, tells the driver.
 * All later queries of the Prisma transaction that sent it go to the one whose key it names.
 */
export const JOIN = 'JOIN TRANSACTION $1';

/** What Prisma's adapter calls on the connection that it holds for a transaction. */
interface Lease {
  query(query: QueryConfig): Promise<Partial<QueryResult>>;
  release(): void;
  on(): void;
  removeListener(): void;
}

/** Runs queries on the pool, behind the circuit breaker. */
export class Driver {
  /** By key, the transactions that a `JOIN` is on its way to. */
  readonly joinable = new Map<unknown, OpenTransaction>();
  private readonly pool: ConnectionPool;
  private readonly breaker: CircuitBreaker;
  private readonly loggedAt = new Map<FailureCode, number>();
  private readonly lender: Lender = {
    acquire: () => this.acquire(),
    send: (connection, query) => this.observe(connection, connection.query(query)),
    release: (connection) => this.pool.release(connection),
  };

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
      connect: (): Promise<Lease> => Promise.resolve(this.lease()),
      query: (query: QueryConfig): Promise<QueryResult> => this.query(query),
    };
    return new PrismaPg(Object.assign(new Pool(), methods));
  }

  /** Outside any transaction. */
  async query(query: QueryConfig): Promise<QueryResult> {
    const connection = await this.acquire();
    return this.observe(connection, connection.queryAlone(query)).finally(() =>
      this.pool.release(connection),
    );
  }

  begin(): OpenTransaction {
    return new OpenTransaction(this.lender);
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

  private lease(): Lease {
    const own = this.begin();
    let target = own;
    return {
      query: async (query): Promise<Partial<QueryResult>> => {
        if (query.text === JOIN) target = this.joined(query.values?.[0]);
        else if (query.text === 'COMMIT') await own.commit();
        else if (query.text === 'ROLLBACK') await own.rollBack();
        else if (query.text !== 'BEGIN') return target.query(query);
        return {};
      },
      release: (): void => void own.rollBack(),
      // The adapter listens for a connection's errors, which here reach it through its queries.
      on: (): void => undefined,
      removeListener: (): void => undefined,
    };
  }

  private joined(key: unknown): OpenTransaction {
    const transaction = this.joinable.get(key);
    if (!transaction) throw new Error('There is no such transaction to join');
    return transaction;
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
