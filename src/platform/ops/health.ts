import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../prisma/database';
import { Problem } from '../problem';
import { Redis } from '../redis/redis';

@Injectable()
export class Health implements OnModuleDestroy {
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly redis: Redis,
  ) {}

  onModuleDestroy(): void {
    this.stopping = true;
  }

  /** Throws `unavailable`, naming what is down. */
  async assertReady(): Promise<void> {
    if (this.stopping) throw Problem.unavailable('This node is shutting down.');
    const probes = { PostgreSQL: this.database.$queryRaw`SELECT 1`, Redis: this.redis.call('PING') };
    const answers = await Promise.allSettled(Object.values(probes));
    const down = Object.keys(probes).filter((_, index) => answers[index]?.status === 'rejected');
    if (down.length > 0) throw Problem.unavailable(`No answer from ${down.join(' or ')}.`, 1_000);
  }
}
