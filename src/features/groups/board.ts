import { Injectable } from '@nestjs/common';
import { Database, Keyset, type Page, type PageQuery, sql } from '../../infra';
import { userJson } from '../accounts';
import { wholeRecords } from '../stats';
import type { GroupStandingDto } from './dto/groups.dto';
import { GroupStore } from './store';

const BY_PLACE = new Keyset('asc', { place: 'int' });

const AGAINST_MEMBERS = sql`"userId" = m."userId" AND "opponentId" IN (SELECT "userId" FROM members)`;

/** Ranks a group's members by their head-to-head records against each other, so a voided match leaves it too. */
@Injectable()
export class Board {
  constructor(
    private readonly database: Database,
    private readonly store: GroupStore,
  ) {}

  async page(idOrCode: string, userId: string, query: PageQuery): Promise<Page<GroupStandingDto>> {
    const { id } = await this.store.find(idOrCode, userId);
    return BY_PLACE.page(
      query,
      ({ after, orderAndLimit }) =>
        this.database.query<GroupStandingDto & { place: number }>(sql`
          WITH members AS (SELECT "userId", role, "createdAt" FROM "GroupMember" WHERE "groupId" = ${id}),
          totals AS (
            SELECT m."userId", m."createdAt", coalesce(sum(wins), 0)::int AS wins, coalesce(sum(losses), 0)::int AS losses,
              coalesce(sum(matches - wins - losses), 0)::int AS draws
            FROM members m
            LEFT JOIN LATERAL ${wholeRecords(AGAINST_MEMBERS)} h ON true
            GROUP BY m."userId", m."createdAt"),
          ranked AS (
            SELECT *, (wins + draws / 2.0)::float8 AS points,
              rank() OVER (ORDER BY 2 * wins + draws DESC, losses)::int AS rank,
              row_number() OVER (ORDER BY 2 * wins + draws DESC, losses, "createdAt", "userId")::int AS place
            FROM totals)
          SELECT place, rank, ${userJson(sql`"userId"`)} AS user, points, wins, draws, losses
          FROM ranked WHERE ${after} ${orderAndLimit}`),
      ({ place: _place, ...standing }) => standing,
    );
  }
}
