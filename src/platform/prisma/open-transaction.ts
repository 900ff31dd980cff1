import type { QueryConfig, QueryResult } from 'pg';
import type { Connection } from './connection';
import { DatabaseFailure } from './outage';

const IN_FAILED_TRANSACTION = '25P02';

export interface Lender {
  acquire(): Promise<Connection>;
  send(connection: Connection, query: string | QueryConfig): Promise<QueryResult>;
  release(connection: Connection): void;
}

function tooLate(): DatabaseFailure {
  return new DatabaseFailure('DATABASE_TIMEOUT', 'the transaction has ended');
}

/** A transaction takes its connection with its first query, and sends BEGIN in the same round trip. */
export class OpenTransaction {
  private connection: Promise<Connection> | undefined;
  private begun = false;
  private ended = false;
  private failure: unknown;

  constructor(private readonly lender: Lender) {}

  async query(query: QueryConfig): Promise<QueryResult> {
    // One that runs out of time is ended from outside, even between the statements of one nested write.
    if (this.ended) throw tooLate();
    const connection = await (this.connection ??= this.lender.acquire());
    if (this.ended as boolean) throw tooLate();
    if (this.begun) return this.send(connection, query);
    this.begun = true;
    return (await Promise.all([this.send(connection, connection.begin), this.send(connection, query)]))[1];
  }

  async commit(): Promise<void> {
    if (this.ended) throw tooLate();
    if ((await this.end('COMMIT')) === 'ROLLBACK') throw new Error('A failed transaction cannot commit');
  }

  /** Never fails: a connection that cannot roll back is dropped, which has the same effect. */
  async rollBack(): Promise<void> {
    if (!this.ended) await this.end('ROLLBACK').catch(() => undefined);
  }

  /** The queries behind one that failed give its error, where PostgreSQL would only say that there was one. */
  private send(connection: Connection, query: string | QueryConfig): Promise<QueryResult> {
    return this.lender.send(connection, query).catch((error: unknown) => {
      if ((error as { code?: unknown }).code !== IN_FAILED_TRANSACTION) this.failure = error;
      throw this.failure ?? error;
    });
  }

  private async end(command: string): Promise<string | undefined> {
    this.ended = true;
    const connection = await this.connection;
    if (!connection) return undefined;
    try {
      return this.begun ? (await this.lender.send(connection, command)).command : undefined;
    } finally {
      this.lender.release(connection);
    }
  }
}
