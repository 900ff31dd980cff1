import { Injectable } from '@nestjs/common';
import type { ModAction } from '../../core/wire';
import {
  Database,
  Limits,
  NEWEST_FIRST,
  newId,
  type Page,
  Problem,
  type Transaction,
  type WebhookDeliveryRow,
  WorkQueue,
} from '../../infra';
import { type Holder, lockHeld, logIfAdmin } from './holder';
import { countSend } from './sending/sender';
import { assertNotPruned } from './retention';
import { planSending } from './sending/work';
import { deliveryOf } from './views';
import { Webhooks } from './webhooks';
import type { DeliveriesQuery, DeliveryDto } from './webhooks.dto';

/** What an owner can do with a webhook's deliveries. */
@Injectable()
export class Deliveries {
  constructor(
    private readonly database: Database,
    private readonly webhooks: Webhooks,
    private readonly work: WorkQueue,
    private readonly limits: Limits,
  ) {}

  async list(holder: Holder, webhookId: string, query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    await this.webhooks.get(holder, webhookId);
    return this.page(webhookId, query);
  }

  /** A test goes through the outbox as any other delivery does, so it tests the same path, retries included. */
  test(holder: Holder, address: string, webhookId: string): Promise<DeliveryDto> {
    return this.queue(holder, address, webhookId, 'test_webhook', (tx, now) => {
      const times = { occurredAt: now, createdAt: now, nextAttemptAt: now };
      const data = { id: newId('msg'), webhookId, type: 'webhook.test', subjectId: webhookId, ...times };
      return tx.webhookDelivery.create({ data });
    });
  }

  /** Starts a delivery's tries again, under the same id. */
  resend(holder: Holder, address: string, webhookId: string, id: string): Promise<DeliveryDto> {
    return this.queue(holder, address, webhookId, 'resend_delivery', async (tx, now) => {
      const [row] = await tx.webhookDelivery.updateManyAndReturn({
        where: { id, webhookId },
        data: { status: 'pending', attempts: 0, nextAttemptAt: now, error: null },
      });
      if (!row) throw Problem.notFound('delivery');
      await assertNotPruned(tx, row);
      return row;
    });
  }

  page(webhookId: string, query: DeliveriesQuery): Promise<Page<DeliveryDto>> {
    const chosen = { webhookId, status: query.status };
    return NEWEST_FIRST.page(
      query,
      ({ where }) => this.database.webhookDelivery.findMany(where(chosen)),
      deliveryOf,
    );
  }

  private async queue(
    holder: Holder,
    address: string,
    webhookId: string,
    action: ModAction,
    write: (tx: Transaction, now: Date) => Promise<WebhookDeliveryRow>,
  ): Promise<DeliveryDto> {
    await countSend(this.limits, { userId: holder.caller.user.id, address });
    return this.database.transaction(async (tx) => {
      const webhook = await lockHeld(tx, holder, webhookId);
      if (webhook.disabledAt) {
        const detail = 'This webhook is switched off. PATCH it with {"enabled": true} first.';
        throw Problem.conflict('webhook_disabled', detail);
      }
      await logIfAdmin(tx, holder, action, webhook);
      await planSending(this.work, tx, [webhook]);
      return deliveryOf(await write(tx, new Date()));
    });
  }
}
