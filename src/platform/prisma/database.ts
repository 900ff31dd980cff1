import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { PrismaPg } from '@prisma/adapter-pg';
import { Config } from '../settings';
import { Prisma, PrismaClient } from './generated/client';

export type Transaction = Prisma.TransactionClient;

const POOL_SIZE = 16;

@Injectable()
export class Database extends PrismaClient implements OnApplicationShutdown {
  constructor(config: Config) {
    const pool = {
      connectionString: config.databaseUrl,
      max: POOL_SIZE,
      connectionTimeoutMillis: 4_000,
      query_timeout: 20_000,
      // A node frozen inside a transaction must not keep its row locks from the others.
      idle_in_transaction_session_timeout: 15_000,
      // Prisma's adapter writes and reads times as if the session were in UTC.
      options: '-c timezone=UTC',
    };
    super({ adapter: new PrismaPg(pool), transactionOptions: { maxWait: 5_000, timeout: 15_000 } });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.$disconnect();
  }
}

/** Catch this outside `$transaction`: inside, the transaction is already lost. */
export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
}
