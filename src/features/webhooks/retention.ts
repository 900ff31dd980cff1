import { Problem, type RetentionPart, sql, type Transaction, type WebhookDeliveryRow } from '../../infra';
import { matchPruned } from '../../live';

/** A delivery holds no copy of what it is about. */
const STILL_TO_BE_SENT = sql`SELECT "subjectId" FROM "WebhookDelivery" WHERE status = 'pending'`;

export const webhooksRetention: RetentionPart = {
  keepsMatch: sql`m.id IN (${STILL_TO_BE_SENT})`,
  keepsTournament: sql`t.id IN (${STILL_TO_BE_SENT})`,
};

/** A delivery cannot be sent again once its match or tournament is gone. */
export async function assertNotPruned(
  tx: Transaction,
  { type, subjectId }: WebhookDeliveryRow,
): Promise<void> {
  const where = { id: subjectId };
  if (type.startsWith('match.') && (await tx.match.count({ where })) === 0) throw matchPruned();
  if (type.startsWith('tournament.') && (await tx.tournament.count({ where })) === 0)
    throw Problem.notFound('tournament');
}
