// What consumers have yet to handle, for a caller that may run no consumer itself.
import { sql, type Sql } from '../postgres/sql';
import { RETRY_FACT } from './consumer';
import { SUBSCRIPTIONS } from './decorators';
import type { Facts } from './event-map';

/** The position that every consumer of these facts has reached. */
export function handledUpTo(name: keyof Facts): Sql {
  const consumers = SUBSCRIPTIONS.filter(({ fact }) => fact === name).map(({ consumer }) => consumer);
  return sql`(SELECT coalesce(min(position), 0) FROM "Checkpoint" WHERE consumer = ANY(${consumers}::text[]))`;
}

/** Selects one field of each fact of this name that a consumer has not reached. */
export function awaitedFacts<Name extends keyof Facts>(name: Name, field: keyof Facts[Name]): Sql {
  return sql`SELECT data ->> ${field}::text FROM "Fact"
    WHERE name = ${name} AND (position IS NULL OR position > ${handledUpTo(name)})`;
}

/** Selects this field of each fact that has it, and that a consumer has set aside. */
export function setAsideFacts(field: string): Sql {
  return sql`SELECT value FROM (
    SELECT subject::jsonb -> 'fact' ->> ${field}::text AS value FROM "Work" WHERE name = ${RETRY_FACT} OFFSET 0
  ) fact WHERE value IS NOT NULL`;
}
