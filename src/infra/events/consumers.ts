import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Discovery } from '../hooks/discovery';
import { Logger } from '../ops/logger';
import { Metrics } from '../ops/metrics';
import { Database } from '../postgres/database';
import { sql, type Sql } from '../postgres/sql';
import { BackgroundJobs, Every } from '../work/background-jobs';
import { Purge } from '../work/purger';
import { OnWork } from '../work/queue';
import { Consumer, RETRY_FACT, type SetAside } from './consumer';
import { type BatchHandler, type FactHandler, type FactSubscription, ON_FACT, oneByOne } from './decorators';
import type { Facts } from './event-map';
import { lastPosition, numberFacts, unnumbered } from './fact-log';

const POLL_MS = 500;

/** A fact that every consumer has handled is kept this long, for an operator who wants to look. */
const KEPT_MS = 3_600_000;

/** Runs every durable consumer on every node. Locks on ranges of facts decide which node does what. */
@Injectable()
export class Consumers implements OnModuleInit, OnModuleDestroy {
  private readonly consumers = new Map<string, Consumer>();
  private readonly working = new Set<Consumer>();
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly discovery: Discovery,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    metrics.gaugeBy(
      'consumer_lag',
      'Facts that a consumer has not handled yet, on all nodes.',
      'consumer',
      () => {
        const lags = this.lags();
        return [...this.consumers.keys()].map((name) => [name, lags.then((all) => all.get(name) ?? NaN)]);
      },
    );
    const help = 'Facts that keep failing, and that a consumer tries by themselves.';
    metrics.gaugeBy('consumer_set_aside', help, 'consumer', () =>
      [...this.consumers.keys()].map((owner) => [
        owner,
        database.work.count({ where: { name: RETRY_FACT, owner } }),
      ]),
    );
  }

  async onModuleInit(): Promise<void> {
    type Handler = FactHandler<keyof Facts> & BatchHandler<keyof Facts>;
    for (const { metadata, handler } of this.discovery.methods<FactSubscription, Handler>(ON_FACT)) {
      if (this.consumers.has(metadata.consumer))
        throw new Error(`Two consumers are named ${metadata.consumer}`);
      const handle = metadata.takesBatch ? handler : oneByOne(handler);
      const consumer = new Consumer(metadata.consumer, metadata.fact, handle, this.database, this.logger);
      this.consumers.set(consumer.name, consumer);
      await consumer.createCheckpoint();
    }
  }

  get all(): Consumer[] {
    return [...this.consumers.values()];
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  /** It looks first, because taking a lock is a write, which an idle node should not make. */
  @Every(POLL_MS)
  async startConsumers(): Promise<void> {
    const behind = await this.database.query<{ consumer: string; hasNew: boolean }>(sql`
      SELECT * FROM (
        SELECT consumer, position < ${lastPosition(sql`known.name`)} AS lags,
          EXISTS (SELECT ${unnumbered(sql`known.name`)}) AS "hasNew"
        FROM ${this.checkpoints}
      ) state WHERE lags OR "hasNew"`);
    const due = behind.map(({ consumer, hasNew }) => ({ consumer: this.named(consumer), hasNew }));
    const toNumber = new Set(due.filter(({ hasNew }) => hasNew).map(({ consumer }) => consumer.factName));
    for (const name of toNumber) while ((await numberFacts(this.database, name)) && !this.stopping);
    for (const { consumer } of due) {
      if (!this.working.has(consumer)) this.jobs.run(`consumer ${consumer.name}`, this.catchUp(consumer));
    }
  }

  @OnWork(RETRY_FACT, { concurrency: 1 })
  async retry(subject: string): Promise<void> {
    const { consumer, fact } = JSON.parse(subject) as SetAside;
    await this.named(consumer).retry(subject, fact);
  }

  /** The latest fact of each kind stays, since the next one is numbered from it. */
  @Purge('Fact')
  handledFacts(): Sql {
    return sql`id = ANY(ARRAY(
      SELECT old.id FROM (SELECT name, min(position) AS handled FROM ${this.checkpoints} GROUP BY name) kind, LATERAL (
        SELECT id, "createdAt" FROM "Fact" WHERE name = kind.name AND position < kind.handled ORDER BY position LIMIT 1000
      ) old WHERE old."createdAt" < ${new Date(Date.now() - KEPT_MS)}))`;
  }

  /** Each consumer's checkpoint, with the `name` of its facts. */
  private get checkpoints(): Sql {
    const known = this.all.map(({ name, factName }) => sql`(${name}, ${factName})`);
    return sql`(VALUES ${sql.join(known)}) known(consumer, name) JOIN "Checkpoint" USING (consumer)`;
  }

  private named(name: string): Consumer {
    const consumer = this.consumers.get(name);
    if (!consumer) throw new Error(`There is no consumer named ${name}`);
    return consumer;
  }

  private async lags(): Promise<Map<string, number>> {
    const rows = await this.database.query<{ consumer: string; lag: bigint }>(sql`
      SELECT consumer,
        ${lastPosition(sql`known.name`)} - position - cardinality(ahead)
          + (SELECT count(*) ${unnumbered(sql`known.name`)}) AS lag
      FROM ${this.checkpoints}`);
    return new Map(rows.map(({ consumer, lag }) => [consumer, Number(lag)]));
  }

  private async catchUp(consumer: Consumer): Promise<void> {
    this.working.add(consumer);
    try {
      for (let more = true; more && !this.stopping;) more = await consumer.runBatch();
    } finally {
      this.working.delete(consumer);
    }
  }
}
