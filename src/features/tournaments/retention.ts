import { type RetentionPart, sql, type Transaction } from '../../infra';
import { REVIEW_VOID } from './work';

const IS_OVER = sql`t.status IN ('ended', 'cancelled')`;

export const tournamentsRetention: RetentionPart = {
  keepsMatch: sql`(
    (SELECT NOT ${IS_OVER} FROM "TournamentPairing" JOIN "Tournament" t ON t.id = "tournamentId" WHERE "matchId" = m.id)
      IS TRUE OR m.id IN (SELECT subject FROM "Work" WHERE name = ${REVIEW_VOID}))`,
  keepsTournament: sql`NOT ${IS_OVER}`,
};

/** Deletes a tournament that is over, with all that belongs to it. */
export async function deleteTournament(tx: Transaction, id: string): Promise<void> {
  await tx.query(sql`SELECT FROM "Tournament" WHERE id = ${id} FOR UPDATE`);
  await tx.query(sql`
    WITH log AS (
      DELETE FROM "TournamentLogEntry" WHERE "tournamentId" = ${id}
    ), pairings AS (
      DELETE FROM "TournamentPairing" WHERE "tournamentId" = ${id}
    ), entries AS (
      DELETE FROM "TournamentEntry" WHERE "tournamentId" = ${id}
    )
    DELETE FROM "Tournament" WHERE id = ${id}`);
}
