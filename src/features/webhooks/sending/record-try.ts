import { sql, type Transaction, update, type WebhookDeliveryRow, type WebhookRow } from '../../../infra';
import { WEBHOOK_LIMITS } from '../limits';
import { switchOff } from '../switch-off';
import type { Outcome } from './post';
import { DEAD_AFTER_MS, pauseAfter, retryAfterMs } from './schedule';

export interface Try extends Outcome {
  webhook: WebhookRow;
  delivery: WebhookDeliveryRow;
  durationMs: number;
}

/** Stores how a try went, unless the webhook is gone or has another URL by now. */
async function recordTry(tx: Transaction, made: Try): Promise<void> {
  const { id, url } = made.webhook;
  const { error, status = null, delivery, durationMs } = made;
  const now = Date.now();
  const failingSince = error && (made.webhook.failingSince ?? new Date(now));
  const health = update('Webhook', {
    // Retry-After is about the endpoint, so it holds the other deliveries back too.
    heldUntil: new Date(now + retryAfterMs(made.retryAfter, now)),
    slow: durationMs >= WEBHOOK_LIMITS.slowMs,
    failingSince,
    lastError: error,
    lastStatus: status,
  });
  const [webhook] = await tx.query<Pick<WebhookRow, 'disabledAt' | 'heldUntil'>>(sql`
    ${health} WHERE id = ${id} AND url = ${url} RETURNING "disabledAt", "heldUntil"`);
  if (!webhook) return;

  const attempts = delivery.attempts + 1;
  const pauseMs = error && status !== 410 && !webhook.disabledAt ? pauseAfter(attempts) : null;
  const result = update('WebhookDelivery', {
    status: !error ? 'delivered' : pauseMs === null ? 'failed' : 'pending',
    nextAttemptAt: pauseMs === null ? null : new Date(Math.max(now + pauseMs, webhook.heldUntil.getTime())),
    lastAttemptAt: new Date(now - durationMs),
    responseStatus: status,
    attempts,
    durationMs,
    error,
  });
  // A resend during this try has started the tries again, and must not be written over.
  const [recorded] = await tx.query(sql`
    ${result} WHERE id = ${delivery.id}
    AND attempts = ${delivery.attempts} AND (status <> 'pending' OR "nextAttemptAt" = ${delivery.nextAttemptAt})
    RETURNING id`);

  if (status === 410) await switchOff(tx, id, 'gone');
  else if (recorded && failingSince && pauseMs === null && now - failingSince.getTime() >= DEAD_AFTER_MS)
    await switchOff(tx, id, 'failing');
}

/** Stores tries that one webhook had under way together. Says when a delivery is next due. */
export async function recordTries(tx: Transaction, made: readonly Try[]): Promise<Date | null> {
  const now = Date.now();
  const harm = ({ error, retryAfter }: Try): number => Number(error !== null) + retryAfterMs(retryAfter, now);
  // The webhook keeps what the last one says of it, so that must be the worst.
  for (const one of made.toSorted((a, b) => harm(a) - harm(b) || a.durationMs - b.durationMs))
    await recordTry(tx, one);
  const next = await tx.queryOne<{ at: Date | null }>(sql`
    SELECT min("nextAttemptAt") AS at FROM "WebhookDelivery" WHERE status = 'pending' AND "webhookId" = ${made[0]?.webhook.id}`);
  return next.at;
}
