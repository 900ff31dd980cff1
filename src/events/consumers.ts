import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { BackgroundJobs, Database, Logger, Metrics, prepared, Prisma } from '../platform';
import { Consumer } from './consumer';
import type { FactHandler } from './decorators';
import type { Facts } from './event-map';
import { FACT_SOURCES } from './fact-sources';

const POLL_MS = 500;

/** Runs every durable consumer on every node. Their checkpoints' locks decide which node does the work. */
@Injectable()
export class Consumers implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly consumers = new Map<string, Consumer>();
  private readonly working = new Set<Consumer>();
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    const help = 'Facts that a consumer has not handled yet, on all nodes.';
    metrics.gaugeBy('consumer_lag', help, 'consumer', () => {
      const lags = this.lags();
      return [...this.consumers.keys()].map((name) => [name, lags.then((all) => all.get(name) ?? NaN)]);
    });
  }

  /** Providers use `@OnFact`, which calls this. */
  async add<Name extends keyof Facts>(name: string, fact: Name, handler: FactHandler<Name>): Promise<void> {
    if (this.consumers.has(name)) throw new Error(`Two consumers are named ${name}`);
    const consumer = new Consumer(
      name,
      FACT_SOURCES[fact],
      handler as FactHandler<keyof Facts>,
      this.database,
      this.logger,
    );
    this.consumers.set(name, consumer);
    await consumer.createCheckpoint();
  }

  onApplicationBootstrap(): void {
    if (this.consumers.size === 0) return;
    // Taking a consumer's lock is a write, which an idle node should not make.
    this.jobs.every(POLL_MS, 'look for facts', async () => {
      for (const [name, lag] of await this.lags()) {
        const consumer = this.consumers.get(name);
        if (consumer && lag > 0 && !this.working.has(consumer))
          this.jobs.run(`consumer ${name}`, this.catchUp(consumer));
      }
    });
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  /** How many facts wait for each consumer. */
  private async lags(): Promise<Map<string, number>> {
    const lasts = [...this.consumers].map(
      ([name, { source }]) => Prisma.sql`(${name}, ${source.lastPosition})`,
    );
    const rows = await prepared<{ consumer: string; lag: bigint }>(this.database)`
      SELECT consumer, last - position AS lag
      FROM (VALUES ${Prisma.join(lasts)}) source(consumer, last) JOIN "Checkpoint" USING (consumer)`;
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
