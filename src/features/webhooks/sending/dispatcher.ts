import { setMaxListeners } from 'node:events';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Counter } from 'prom-client';
import {
  columnsOf,
  Config,
  Database,
  Logger,
  Metrics,
  OnWork,
  type RunningWork,
  Semaphore,
  sql,
  type UserRow,
  type WebhookDeliveryRow,
  type WebhookRow,
  WorkQueue,
} from '../../../infra';
import { isBanned } from '../../accounts';
import { WEBHOOK_LIMITS } from '../limits';
import { failPending } from '../switch-off';
import { Messages } from './messages';
import { post } from './post';
import { recordTries, type Try } from './record-try';
import { signedHeaders } from './signature';
import { planSending, SEND, type Speed, speedOf } from './work';

/** The lease outlasts a try even if it cannot be renewed, so no two nodes send to one webhook at a time. */
const TRIES = {
  concurrency: WEBHOOK_LIMITS.openTries,
  leaseMs: 2 * WEBHOOK_LIMITS.timeoutMs,
  share: WEBHOOK_LIMITS.share,
};

/** No try starts while this many wait for PostgreSQL. The rest stay in the work queue, where owners take turns. */
const MAX_WAITING = 8;

interface Due {
  webhook: WebhookRow;
  deliveries: WebhookDeliveryRow[];
}

/** Sends each webhook its deliveries. No connection to PostgreSQL is held during a request. */
@Injectable()
export class Dispatcher implements OnModuleDestroy {
  /** The share of PostgreSQL's connections that each kind of try may use. */
  private readonly queries = {
    quick: new Semaphore(3, Infinity, 'sending webhooks'),
    slow: new Semaphore(1, Infinity, 'sending webhooks'),
  };
  private readonly stopping = new AbortController();
  private readonly tries: Counter<'outcome'>;

  constructor(
    private readonly database: Database,
    private readonly messages: Messages,
    private readonly config: Config,
    private readonly work: WorkQueue,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    setMaxListeners(0, this.stopping.signal);
    for (const speed of ['quick', 'slow'] as const)
      work.holdBack(SEND[speed], () => this.queries[speed].waiting >= MAX_WAITING);
    const help = 'Tries to deliver a webhook that this node has made.';
    this.tries = metrics.counter('webhook_tries_total', help, ['outcome']);
    metrics.gaugeBy('webhook_open_tries', 'Tries that are under way on this node.', 'kind', () =>
      Object.entries(SEND).map(([speed, name]) => [speed, work.countRunning(name)]),
    );
    metrics.gauge('webhook_backlog', 'Webhook deliveries that wait for a try, on all nodes.', () =>
      database.webhookDelivery.count({ where: { status: 'pending' } }),
    );
  }

  /** A node has less time to stop than an endpoint has to answer. */
  onModuleDestroy(): void {
    this.stopping.abort();
  }

  @OnWork(SEND.quick, TRIES)
  serveQuick(id: string, running: RunningWork): Promise<Date | null> {
    return this.serve(id, 'quick', running);
  }

  @OnWork(SEND.slow, TRIES)
  serveSlow(id: string, running: RunningWork): Promise<Date | null> {
    return this.serve(id, 'slow', running);
  }

  /** If PostgreSQL fails in here, the delivery is tried again under the same id. */
  private async serve(id: string, speed: Speed, running: RunningWork): Promise<Date | null> {
    const due = await this.queries[speed].run(() => this.nextDue(id, speed));
    if (due === null || due instanceof Date) return due;
    const sent = await Promise.allSettled(due.deliveries.map((one) => this.send(due.webhook, one, running)));
    const made = sent.flatMap((one) => (one.status === 'fulfilled' && one.value) || []);
    const wasSlow = made.some(({ durationMs }) => durationMs >= WEBHOOK_LIMITS.slowMs);
    const nextAt =
      made.length === 0
        ? new Date()
        : await this.queries[wasSlow ? 'slow' : speed].run(() =>
            this.database.transaction((tx) => recordTries(tx, made)),
          );
    for (const { error } of made) this.tries.inc({ outcome: error ?? 'delivered' });
    for (const one of sent) if (one.status === 'rejected') throw one.reason;
    return nextAt;
  }

  /** The deliveries to try now, or else when to look again, if ever. */
  private async nextDue(id: string, speed: Speed): Promise<Due | Date | null> {
    const [webhook] = await this.database.query<WebhookRow & Pick<UserRow, 'bannedUntil'>>(sql`
      SELECT ${columnsOf('Webhook')}, (SELECT "bannedUntil" FROM "User" WHERE id = "userId") FROM "Webhook" WHERE id = ${id}`);
    // An endpoint that is failing gets one request at a time, until it has answered well again.
    const most = webhook?.serverWide && !webhook.failingSince ? WEBHOOK_LIMITS.serverWideTries : 1;
    const pending = await this.database.query<WebhookDeliveryRow & { nextAttemptAt: Date }>(sql`
      SELECT ${columnsOf('WebhookDelivery')} FROM "WebhookDelivery"
      WHERE status = 'pending' AND "webhookId" = ${id} ORDER BY "nextAttemptAt" LIMIT ${most}::int`);
    if (!webhook || !pending[0]) return null;
    const dueAt = Math.max(webhook.heldUntil.getTime(), pending[0].nextAttemptAt.getTime());
    const now = Date.now();
    const deliveries = pending.filter(({ nextAttemptAt }) => nextAttemptAt.getTime() <= now);
    // Only the kind of work that fits the webhook sends to it, since the two kinds may run at the same time.
    if (speedOf(webhook) !== speed) await planSending(this.work, this.database, [webhook]);
    else if (dueAt > now) return new Date(dueAt);
    else if (!webhook.disabledAt && !isBanned(webhook)) return { webhook, deliveries };
    else await failPending(this.database, id, webhook.disabledAt ? 'webhook_disabled' : 'owner_banned');
    return null;
  }

  /** Null if the node's shutdown cut the try short, which is no fault of the endpoint and is not counted. */
  private async send(
    webhook: WebhookRow,
    delivery: WebhookDeliveryRow,
    running: RunningWork,
  ): Promise<Try | null> {
    let body: string;
    try {
      body = await this.queries[speedOf(webhook)].run(() => this.messages.bodyOf(delivery));
    } catch (error) {
      // It counts as a try, outages apart, so that a message that cannot be built does not block those behind it.
      if (this.logger.problemFor(error, { deliveryId: delivery.id }).status === 503) throw error;
      return { webhook, delivery, error: 'server_error', durationMs: 0 };
    }
    const { signal } = this.stopping;
    const headers = signedHeaders(webhook.secret, delivery.id, body, Date.now());
    const allowPrivate = this.config.webhookAllowPrivate;
    const startedAt = performance.now();
    const turnsSlow = setTimeout(() => running.countAs(SEND.slow), WEBHOOK_LIMITS.slowMs);
    const outcome = await post(new URL(webhook.url), { headers, body, allowPrivate, signal });
    clearTimeout(turnsSlow);
    if (signal.aborted && outcome.status === undefined) return null;
    return { webhook, delivery, ...outcome, durationMs: Math.round(performance.now() - startedAt) };
  }
}
