import { type CustomTypesConfig, type QueryConfig, type QueryResult } from 'pg';
import { parserOf } from './batch';
import { Prisma } from './generated/client';

export type Transaction = Prisma.TransactionClient;

interface Runner {
  query(query: QueryConfig): Promise<QueryResult>;
}

/** Each takes memory in every session of PostgreSQL. Further ones still run, unprepared. */
export const MAX_PREPARED = 300;

/** Up to this many values are listed one by one. */
const LONGEST_LIST = 8;

const NAMES = new Map<string, string>();
const RUNNERS = new WeakMap<object, Runner>();

const TYPES: CustomTypesConfig = { getTypeParser: parserOf };

function nameOf(text: string): string | undefined {
  if (!NAMES.has(text) && NAMES.size < MAX_PREPARED) NAMES.set(text, `s${NAMES.size}`);
  return NAMES.get(text);
}

/** Has `prepared(tx)` go straight to the driver. */
export function runDirectly(tx: object, runner: Runner): void {
  RUNNERS.set(tx, runner);
}

/**
 * Like `tx.$queryRaw`, for a statement that runs very often. On the database or in `Database.transaction` it takes a
 * third of the CPU, as it passes Prisma by and PostgreSQL plans it once. So one plan must suit all its values.
 * Never select `*`, as a prepared statement fails once a migration has changed its columns: use `columnsOf`.
 */
export function prepared<Row = never>(
  tx: Transaction,
): (strings: TemplateStringsArray, ...values: unknown[]) => Promise<Row[]> {
  return async (strings, ...given) => {
    const [sql, runner] = [Prisma.sql(strings, ...given), RUNNERS.get(tx)];
    if (!runner) return tx.$queryRaw<Row[]>(sql);
    const { text, values } = sql;
    return (await runner.query({ name: nameOf(text), text, values, types: TYPES })).rows as Row[];
  };
}

/** Follows a column, as in `id ${among(ids)}`. PostgreSQL would plan `= ANY` of a short list afresh on every run. */
export function among(values: readonly string[]): Prisma.Sql {
  const isShort = values.length > 0 && values.length <= LONGEST_LIST;
  return isShort ? Prisma.sql`IN (${Prisma.join(values)})` : Prisma.sql`= ANY(${values}::text[])`;
}
