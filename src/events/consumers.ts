import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { BackgroundJobs, Database, Logger, Metrics } from '../platform';
import { Consumer } from './consumer';
import type { FactHandler } from './decorators';
import type { Facts } from './event-map';
import { FACT_SOURCES } from './fact-sources';

const POLL_MS = 500;

/** Runs every durable consumer on every node. Their checkpoints' locks decide which node does the work. */
@Injectable()
export class Consumers implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly consumers = new Map<string, Consumer>();
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    const help = 'Facts that a consumer has not handled yet, on all nodes.';
    metrics.gaugeBy('consumer_lag', help, 'consumer', () =>
      [...this.consumers].map(([name, consumer]) => [name, consumer.lag()]),
    );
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
    for (const consumer of this.consumers.values()) {
      this.jobs.every(POLL_MS, `consumer ${consumer.name}`, async () => {
        for (let more = true; more && !this.stopping;) more = await consumer.runBatch();
      });
    }
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }
}
