import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Matches } from '../game/matches';
import { setupFromRow, WITH_SEATS } from '../game/store/rows';
import { Chores } from '../platform/chores';
import { Database } from '../platform/prisma/database';
import { Redis } from '../platform/redis/redis';

const SWEEP_EVERY_MS = 3_000;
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
      if (await this.takeTurn()) await this.sweep();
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

  /** One sweep serves all nodes. Two at once would only waste work. */
  private async takeTurn(): Promise<boolean> {
    const turnMs = String(SWEEP_EVERY_MS - 200);
    return (await this.redis.call('SET', this.redis.key('sweeper'), '1', 'NX', 'PX', turnMs)) !== null;
  }

  private async end(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const where = { id: { in: ids }, endedAt: null };
    const rows = await this.database.match.findMany({ where, include: WITH_SEATS });
    await Promise.all(rows.map((row) => this.matches.keepAlive(setupFromRow(row))));
  }
}
