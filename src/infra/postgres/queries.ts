import type { CustomTypesConfig, QueryConfig, QueryResult } from 'pg';
import { parserOf } from './batch';
import { Prisma } from './generated/client';
import type { Sql } from './sql';
import { currentTransaction } from './transaction-context';

export type Models = Pick<Prisma.TransactionClient, Uncapitalize<Prisma.ModelName>>;

/** Where queries go: to one transaction, or to any free connection. */
export interface Target {
  models: Models;
  runner: { query(query: QueryConfig): Promise<QueryResult> };
}

/** Each takes memory in every session of PostgreSQL. Further ones still run, unprepared. */
export const MAX_PREPARED = 500;

const NAMES = new Map<string, string>();
const TYPES: CustomTypesConfig = { getTypeParser: parserOf };

function nameOf(text: string): string | undefined {
  if (!NAMES.has(text) && NAMES.size < MAX_PREPARED) NAMES.set(text, `s${NAMES.size}`);
  return NAMES.get(text);
}

/** The two ways to query: Prisma's models, such as `.user`, and `query` for what they cannot say or say too slowly. */
export class Queries extends (class {} as new () => Models) {
  static {
    for (const model of Object.keys(Prisma.ModelName)) {
      const name = (model.charAt(0).toLowerCase() + model.slice(1)) as keyof Models;
      Object.defineProperty(this.prototype, name, {
        get(this: Queries) {
          return this.target().models[name];
        },
      });
    }
  }

  constructor(private readonly target: () => Target) {
    super();
  }

  /**
   * Runs a statement and gives its rows. It is prepared, so PostgreSQL may keep one plan for all its values.
   * To select all columns use `columnsOf`, which names only those that this release knows.
   */
  async query<Row = never>({ text, values }: Sql): Promise<Row[]> {
    const { rows } = await this.target().runner.query({ name: nameOf(text), text, values, types: TYPES });
    return rows as Row[];
  }

  /**
   * For the last statements of a transaction. They travel with its commit, which fails if they do. So their locks
   * are held for no round trip, and for no pause of this node.
   */
  queryWithCommit(statement: Sql): void {
    if (!currentTransaction()) throw new Error('There is no transaction to commit');
    this.query(statement).catch(() => undefined);
  }

  /** For a statement that always gives a row. */
  async queryOne<Row>(statement: Sql): Promise<Row> {
    const [row] = await this.query<Row>(statement);
    if (!row) throw new Error(`No row came from: ${statement.text}`);
    return row;
  }
}

/** A function that takes one also works on the `Database`, where each query commits by itself. */
export type Transaction = Queries;
