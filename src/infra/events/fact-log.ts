// Writers insert facts with no position, and so take no lock. Readers number the facts that have committed.
// A consumer that has passed a position can therefore never miss a fact that commits late.
import type { Database } from '../postgres/database';
import type { Transaction } from '../postgres/queries';
import { sql, type Sql } from '../postgres/sql';
import type { Facts } from './event-map';

/** Any number that no other advisory lock uses. */
const NUMBERING_LOCK = 52_15_05;

const NUMBERED_AT_ONCE = 1_000;

export interface StoredFact {
  position: bigint;
  keys: number[];
  fact: Facts[keyof Facts];
}

/** A fact and its keys, which are usually the ids of the users whom it concerns. */
export interface KeyedFact<Name extends keyof Facts> {
  fact: Facts[Name];
  keys: readonly string[];
}

/** Consumers keep the order of the facts that share a key, and may handle others side by side, on several nodes. */
export function insertFacts<Name extends keyof Facts>(name: Name, facts: readonly KeyedFact<Name>[]): Sql {
  return sql`
    INSERT INTO "Fact" (name, data, keys) SELECT ${name}, fact, ARRAY(SELECT hashtext(unnest(keys)))
    FROM json_to_recordset(${JSON.stringify(facts)}::json) AS given(fact jsonb, keys text[])`;
}

/** Call it in the transaction that makes the facts true. Without keys, they are in order with all of their name. */
export async function recordFacts<Name extends keyof Facts>(
  tx: Transaction,
  name: Name,
  facts: readonly Facts[Name][],
  keys: readonly string[] = [],
): Promise<void> {
  if (facts.length === 0) return;
  await tx.query(
    insertFacts(
      name,
      facts.map((fact) => ({ fact, keys })),
    ),
  );
}

/** Each kind of fact has its own positions: 1, 2, 3 … This is 0 before the first. */
export function lastPosition(name: Sql): Sql {
  return sql`(SELECT coalesce(max(position), 0) FROM "Fact" latest WHERE latest.name = ${name})`;
}

export function unnumbered(name: Sql): Sql {
  return sql`FROM "Fact" waiting WHERE waiting.name = ${name} AND waiting.position IS NULL`;
}

/** Numbers the oldest facts that lack a position, in the order that they were written. Says whether there are more. */
export function numberFacts(database: Database, name: keyof Facts): Promise<boolean> {
  return database.transaction(async (tx) => {
    await tx.query(sql`SELECT pg_advisory_xact_lock(${NUMBERING_LOCK}::int, hashtext(${name}))`);
    const numbered = await tx.query(sql`
      UPDATE "Fact" SET position = ${lastPosition(sql`${name}`)} + array_position(oldest.ids, id)
      FROM (SELECT ARRAY(SELECT id ${unnumbered(sql`${name}`)} ORDER BY position, id LIMIT ${NUMBERED_AT_ONCE}) AS ids) oldest
      WHERE id = ANY(oldest.ids) RETURNING id`);
    return numbered.length === NUMBERED_AT_ONCE;
  });
}
