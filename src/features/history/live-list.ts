import { Injectable } from '@nestjs/common';
import type { Match } from '../../core/wire';
import {
  among,
  Database,
  DEFAULT_PAGE_SIZE,
  Keyset,
  NEWEST_FIRST,
  Problem,
  Semaphore,
  sql,
  type Sql,
} from '../../infra';
import { Matches, Spectators } from '../../live';
import { Users } from '../accounts';
import { assertQueueKnown } from '../queues';
import { LIFELONG, NEW_RATING } from '../ratings';
import type { ListedMatchDto, MatchListDto, MatchListQuery } from './dto/lists.dto';

/** A page looks at no more than this many times its size. */
const MAX_ROUNDS = 5;

const MAX_WAITING = 100;
const MAX_WAIT_MS = 2_000;

const RANKED = { rank: 'int', createdAt: 'time', id: 'text' } as const;

type RankedRow = { id: string; createdAt: Date; rank: number };

const ORDERS = {
  newest: NEWEST_FIRST as Keyset<typeof RANKED>,
  rating: new Keyset('desc', RANKED, 'rating'),
  spectators: new Keyset('desc', RANKED, 'spectators'),
};

/** The rating to show for the seat `s` of the match `m`. Nobody sees that of a player who is off the boards. */
const RATING = sql`CASE
  WHEN m.rated THEN (
    SELECT CASE WHEN count(*) = 0 THEN ${NEW_RATING}::int ELSE max(r.value) FILTER (WHERE r.listed) END
    FROM "Rating" r WHERE r."userId" = s."userId" AND r.queue = m.queue AND r.season = ${LIFELONG})
  ELSE (
    SELECT r.value FROM "Rating" r WHERE r."userId" = s."userId" AND r.season = ${LIFELONG} AND r.listed
    ORDER BY r.matches DESC, r.queue LIMIT 1) END`;

/** The matches under way. PostgreSQL knows which are not archived, and only their actors know how they stand. */
@Injectable()
export class LiveList {
  /** Any other order than the newest reads every running match, so those queries share one connection. */
  private readonly ranking = new Semaphore(1, MAX_WAITING, 'ranking the running matches for others');

  constructor(
    private readonly database: Database,
    private readonly matches: Matches,
    private readonly spectators: Spectators,
    private readonly users: Users,
  ) {}

  /** `visible` is a condition on the "Match" row. */
  async page(query: MatchListQuery, visible: Sql): Promise<MatchListDto> {
    const { status = 'playing', order = 'newest', limit = DEFAULT_PAGE_SIZE } = query;
    if (order === 'oldest')
      throw Problem.invalidField('order', 'can be oldest only with status=ended', 'conflicting');
    const [keyset, spectators] = [ORDERS[order], this.spectators.counts()];
    const [rank, chosen] = [rankBy(order, spectators), await this.conditionOf(query)];
    // The null archive number is in the ORDER BY so that the index gives the order.
    const first = order === 'newest' ? sql`"archiveNumber"` : sql`rank`;
    let key = keyset.keyIn(query.cursor);
    let hasMore = true;
    const items: Match[] = [];
    for (let round = 0; round < MAX_ROUNDS && items.length < limit && hasMore; round++) {
      const { after, take } = keyset.slice(key, limit);
      const read = (): Promise<RankedRow[]> =>
        this.database.query<RankedRow>(sql`
        SELECT id, "createdAt", rank FROM "Match" m, LATERAL (${rank}) ranked(rank)
        WHERE ${visible} AND "archiveNumber" IS NULL AND ${chosen} AND ${after}
        ORDER BY ${first} DESC, "createdAt" DESC, id DESC LIMIT ${take}`);
      const rows = await (order === 'newest' ? read() : this.ranking.run(read, { maxWaitMs: MAX_WAIT_MS }));
      const found = await Promise.all(rows.slice(0, limit).map(({ id }) => this.matches.find(id)));
      for (const [index, match] of found.entries()) {
        if (items.length === limit) break;
        if (match?.status === status) items.push(match);
        key = rows[index];
      }
      hasMore = rows.length > 0 && key !== rows.at(-1);
    }
    const nextCursor = hasMore && key ? keyset.cursorOf(key) : null;
    return { items: await this.withFigures(items, spectators), nextCursor, hasMore };
  }

  private async conditionOf({ queue, user }: MatchListQuery): Promise<Sql> {
    await assertQueueKnown(this.database, queue);
    const inQueue = queue ? sql`m.queue = ${queue}` : sql`true`;
    if (!user) return inQueue;
    const { id } = await this.users.get(user);
    return sql`${inQueue} AND m.id IN (
      SELECT "matchId" FROM "MatchSeat" WHERE "userId" = ${id} AND "archiveNumber" IS NULL)`;
  }

  private async withFigures(matches: Match[], spectators: Map<string, number>): Promise<ListedMatchDto[]> {
    if (matches.length === 0) return [];
    const rows = await this.database.query<{ id: string; ratings: (number | null)[] }>(sql`
      SELECT id, (SELECT json_agg(${RATING} ORDER BY seat) FROM "MatchSeat" s WHERE "matchId" = m.id) AS ratings
      FROM "Match" m WHERE id ${among(matches.map(({ id }) => id))}`);
    const ratings = new Map(rows.map((row) => [row.id, row.ratings]));
    return matches.map((match) => ({
      ...match,
      seats: match.seats.map((seat) => ({ ...seat, rating: ratings.get(match.id)?.[seat.seat] ?? null })),
      spectators: spectators.get(match.id) ?? 0,
    }));
  }
}

/** A query for the number by which the match `m` is ordered. One with no rated player comes last. */
function rankBy(order: keyof typeof ORDERS, spectators: Map<string, number>): Sql {
  if (order === 'rating')
    return sql`SELECT coalesce(avg(${RATING}), -1000000)::int FROM "MatchSeat" s WHERE "matchId" = m.id`;
  if (order === 'newest') return sql`SELECT 0`;
  return sql`SELECT coalesce((${JSON.stringify(Object.fromEntries(spectators))}::jsonb ->> m.id)::int, 0)`;
}
