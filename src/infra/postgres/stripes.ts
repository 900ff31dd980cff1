// A count that many transactions change would make each wait for the commit of the one before. So it is kept in
// several rows, its stripes, and readers add them up. Each transaction writes to a stripe that no other is using.
import type { Prisma } from './row-types';
import { sql, type Sql } from './sql';

/** It bounds the rows that a reader adds up. Transactions beyond this many share a stripe, and may wait. */
const STRIPES = 16;

/** The lowest stripe of this table that is free, held until the commit. So a lone writer only ever uses the first. */
export function freeStripe(table: Prisma.ModelName): Sql {
  return sql`coalesce(
    (SELECT stripe FROM generate_series(0, ${STRIPES - 1}::int) stripe
      WHERE pg_try_advisory_xact_lock(hashtext(${table}), stripe) LIMIT 1),
    pg_backend_pid() % ${STRIPES}::int)`;
}
