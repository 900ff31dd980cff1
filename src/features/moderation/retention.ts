import { type RetentionPart, sql } from '../../infra';

const REPORTS_A_STEP = 500;

/** The daily limit of reports counts those of the last day. */
const KEPT_AT_LEAST_MS = 86_400_000;

export const moderationRetention: RetentionPart = {
  // A case's evidence names only the latest of its reports' matches.
  keepsMatch: sql`m.id IN (
    SELECT jsonb_array_elements_text(evidence -> 'matchIds') FROM "Case" WHERE open
    UNION ALL
    SELECT "matchId" FROM "Report" JOIN "Case" c ON c.id = "caseId" WHERE c.open AND "matchId" IS NOT NULL)`,

  /** A closed case stays as the user's record, with its count of reports by reason. */
  async pruneOwn(tx, before) {
    const closedBefore = new Date(Math.min(+before, Date.now() - KEPT_AT_LEAST_MS));
    const deleted = await tx.query(sql`
      DELETE FROM "Report" WHERE id = ANY(ARRAY(
        SELECT r.id FROM "Report" r JOIN "Case" c ON c.id = r."caseId"
        WHERE c."closedAt" < ${closedBefore} LIMIT ${REPORTS_A_STEP} FOR UPDATE OF r SKIP LOCKED))
      RETURNING true`);
    return deleted.length === REPORTS_A_STEP;
  },
};
