import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Logger } from '../logger';
import { Config } from '../settings';
import { Driver } from './driver';
import { Prisma, PrismaClient } from './generated/client';
import { databaseProblem } from './outage';
import { connectionSettings } from './url';

export type Transaction = Prisma.TransactionClient;

const TRANSACTION_TIMEOUT_MS = 15_000;

@Injectable()
export class Database extends PrismaClient implements OnApplicationShutdown {
  private readonly driver: Driver;

  constructor(config: Config, logger: Logger) {
    const settings = connectionSettings(config.databaseUrl);
    const driver = new Driver(settings, logger);
    // Longer than the driver's own limits, whose errors name the cause.
    const maxWait = settings.poolTimeoutMs + settings.connectTimeoutMs + settings.queryTimeoutMs;
    super({ adapter: driver.adapter(), transactionOptions: { maxWait, timeout: TRANSACTION_TIMEOUT_MS } });
    this.driver = driver;
  }

  /** How many callers are waiting for a connection. */
  get waiting(): number {
    return this.driver.waiting;
  }

  /** Throws `unavailable`, naming the cause, unless PostgreSQL answers and takes writes. It waits for no pool. */
  async assertAvailable(): Promise<void> {
    const problem = databaseProblem(await this.driver.check());
    if (problem) throw problem;
  }

  /** Final: any later query fails as in an outage. */
  override async $disconnect(): Promise<void> {
    await super.$disconnect().finally(() => this.driver.close());
  }

  async onApplicationShutdown(): Promise<void> {
    await this.$disconnect();
  }
}

/** Catch this outside `$transaction`: inside, the transaction is already lost. */
export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
}
