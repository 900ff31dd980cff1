import { sql, type Sql } from '../../infra';
import { COUNTED } from './match-filter';

/** The seats of these matches that count in their players' stats, with their places and the points that they lost. */
export function placedSeats(matchIds: readonly string[]): Sql {
  return sql`
    SELECT s."matchId", s."userId", m.places[s.seat + 1]::int AS place, m.listed, m.queue, m."createdAt", m."endedAt", s.season,
      CASE WHEN s."ratingUndone" THEN 0 ELSE greatest(s."ratingBefore" - s."ratingAfter", 0) END AS "lostPoints",
      greatest(-s."seasonPoints", 0) AS "lostInSeason"
    FROM "Match" m
    JOIN "MatchSeat" s ON s."matchId" = m.id AND s.result IS NOT NULL
    WHERE m.id = ANY(${matchIds}::text[]) AND s."matchId" = ANY(${matchIds}::text[]) AND ${COUNTED}
      AND (SELECT "houseBot" IS NULL FROM "User" WHERE id = s."userId")`;
}
