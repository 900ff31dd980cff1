import { prepared, Prisma, type Transaction } from '../platform';
import type { Facts } from './event-map';

export interface StoredFact<Name extends keyof Facts = keyof Facts> {
  position: bigint;
  fact: Facts[Name];
}

/** Where one kind of fact is read from. Positions run 1, 2, 3 … with no gap, and become visible in that order. */
export interface FactSource<Name extends keyof Facts = keyof Facts> {
  /** An expression for the position of the latest fact, which is 0 before the first. */
  lastPosition: Prisma.Sql;
  read(tx: Transaction, after: bigint, limit: number): Promise<StoredFact<Name>[]>;
}

export const FACT_SOURCES: { readonly [Name in keyof Facts]: FactSource<Name> } = {
  'match.archived': {
    lastPosition: Prisma.sql`coalesce((SELECT last FROM "ArchiveCounter"), 0)`,
    read: async (tx, after, limit) => {
      // The index starts with `listed`, so the query names both of its values.
      const rows = await prepared<{ position: bigint; matchId: string }>(tx)`
        SELECT "archiveNumber" AS position, id AS "matchId" FROM "Match"
        WHERE listed IN (true, false) AND "archiveNumber" > ${after} AND "archiveNumber" <= ${after + BigInt(limit)}
        ORDER BY "archiveNumber"`;
      return rows.map(({ position, matchId }) => ({ position, fact: { matchId } }));
    },
  },
  'tournament.changed': {
    lastPosition: Prisma.sql`(SELECT coalesce(max(position), 0) FROM "TournamentChange")`,
    read: async (tx, after, limit) => {
      const page = { where: { position: { gt: after } }, orderBy: { position: 'asc' as const }, take: limit };
      const rows = await tx.tournamentChange.findMany(page);
      return rows.map(({ position, ...fact }) => ({ position, fact: fact as Facts['tournament.changed'] }));
    },
  },
};
