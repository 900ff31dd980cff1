import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Matches } from '../game/matches';
import { setupFromRow, WITH_SEATS } from '../game/store/rows';
import { Chores } from '../platform/chores';
import { Database } from '../platform/prisma/database';
import { Redis } from '../platform/redis/redis';
import { takeTurn } from './turns';

const SWEEP_EVERY_MS = 5_000;
const PAGE_SIZE = 500;

/** Ends the matches that Redis has lost, as `server_error`. */
@Injectable()
export class Sweeper implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly matches: Matches,
    private readonly redis: Redis,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(SWEEP_EVERY_MS, 'sweep lost matches', async () => {
      // One sweep serves all nodes.
      if (await takeTurn(this.redis, 'sweeper', SWEEP_EVERY_MS - 200)) await this.sweep();
    });
  }

  async sweep(): Promise<void> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const page: { id: string }[] = await this.database.match.findMany({
        where: { endedAt: null, id: { gt: after } },
        orderBy: [{ endedAt: 'asc' }, { id: 'asc' }],
        select: { id: true },
        take: PAGE_SIZE,
      });
      if (page.length > 0) await this.end(await this.matches.withoutLog(page.map(({ id }) => id)));
      after = page[PAGE_SIZE - 1]?.id;
    }
  }

  private async end(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const where = { id: { in: ids }, endedAt: null };
    const rows = await this.database.match.findMany({ where, include: WITH_SEATS });
    await Promise.all(rows.map((row) => this.matches.keepAlive(setupFromRow(row))));
  }
}
