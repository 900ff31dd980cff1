import { type RetentionPart, sql } from '../../infra';

/** A lobby whose last match had no row would seem to be still playing it. */
export const lobbyRetention: RetentionPart = {
  async beforePrune(tx, matchIds) {
    await tx.query(sql`
      UPDATE "Lobby" SET "matchId" = NULL, version = version + 1 WHERE "matchId" = ANY(${matchIds}::text[])`);
  },
};
