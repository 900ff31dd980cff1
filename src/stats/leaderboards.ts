import { Injectable } from '@nestjs/common';
import {
  CURSOR_PARTS,
  Database,
  DEFAULT_PAGE_SIZE,
  type PageQuery,
  Prisma,
  type Rating,
  readCursor,
  toPage,
  type Transaction,
} from '../platform';
import type { User } from '../protocol';
import { moveInBands, ranksOf } from './bands';
import type { LeaderboardDto } from './dto/ratings.dto';
import { lockPlayers } from './ledger';
import { ratedQueue, Ratings, shownRating } from './ratings';
import { userJson } from './user-json';

type Entry = Rating & { user: User; deleted: boolean };

@Injectable()
export class Leaderboards {
  constructor(
    private readonly database: Database,
    private readonly ratings: Ratings,
  ) {}

  async page(queueName: string, query: PageQuery, viewer?: User): Promise<LeaderboardDto> {
    const { limit = DEFAULT_PAGE_SIZE, cursor } = query;
    const queue = ratedQueue(queueName);
    const key =
      cursor === undefined
        ? undefined
        : readCursor<[number, string]>(cursor, [CURSOR_PARTS.int, CURSOR_PARTS.id]);
    const entries = await this.entries(queue, key, limit + 1);

    // However a user came to be deleted, no page shows them.
    const deleted = entries.filter((entry) => entry.deleted).map(({ userId }) => userId);
    if (deleted.length > 0) {
      await this.database.$transaction((tx) => this.withdraw(tx, deleted));
      return this.page(queue, query, viewer);
    }

    const rankOf = await ranksOf(
      this.database,
      queue,
      entries.map(({ value }) => value),
    );
    const page = toPage(
      entries,
      limit,
      ({ value, userId }) => [value, userId],
      (entry) => shownRating(entry, entry.user, rankOf(entry.value)),
    );
    return { ...page, me: viewer ? await this.ratings.find(viewer, queue) : null };
  }

  /** Takes users off every board, and moves those below them up. Call it in the transaction that deletes them. */
  async withdraw(tx: Transaction, userIds: readonly string[]): Promise<void> {
    await lockPlayers(tx, userIds);
    const where = { userId: { in: [...userIds] }, listed: true };
    const ratings = await tx.rating.updateManyAndReturn({ where, data: { listed: false } });
    if (ratings.length > 0)
      await tx.$executeRaw(moveInBands(ratings.map(({ queue, value }) => [queue, value, -1])));
  }

  private entries(queue: string, key: [number, string] | undefined, limit: number): Promise<Entry[]> {
    const after = key ? Prisma.sql`AND (value, "userId") < (${key[0]}, ${key[1]})` : Prisma.empty;
    return this.database.$queryRaw`
      SELECT r.*, ${userJson(Prisma.sql`r."userId"`)} AS user,
        (SELECT "deletedAt" IS NOT NULL FROM "User" WHERE id = r."userId") AS deleted
      FROM "Rating" r WHERE queue = ${queue} AND listed ${after}
      ORDER BY value DESC, "userId" DESC LIMIT ${limit}`;
  }
}
