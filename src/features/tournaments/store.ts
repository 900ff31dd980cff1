import { Injectable } from '@nestjs/common';
import {
  Database,
  NEWEST_FIRST,
  type Page,
  Prisma,
  Problem,
  sql,
  type Sql,
  tidyShortCode,
  type TournamentRow,
  type Transaction,
} from '../../infra';
import type { TournamentDto } from './dto/answers.dto';
import type { TournamentQuery } from './dto/requests.dto';
import { isInGroup, mayRun } from './group-rules';
import { membersOf, publicTournament, TOURNAMENTS } from './rows';

/** Locks are taken in one order: users, then a tournament, then its pairings. */
export function lockTournament(tx: Transaction, id: string): Promise<TournamentRow> {
  return tx.queryOne(sql`${TOURNAMENTS} WHERE id = ${id} FOR NO KEY UPDATE`);
}

/** Changes a locked tournament, and raises its version. */
export function saveTournament(
  tx: Transaction,
  id: string,
  data: Prisma.TournamentUpdateInput,
): Promise<TournamentRow> {
  return tx.tournament.update({ where: { id }, data: { ...data, version: { increment: 1 } } });
}

/** A query for the ids of the tournaments that these users organise or have entered. */
export function idsInvolving(userIds: readonly string[]): Sql {
  return sql`
    SELECT id FROM "Tournament" WHERE "organiserId" = ANY(${userIds})
    UNION SELECT "tournamentId" FROM "TournamentEntry" WHERE "userId" = ANY(${userIds})`;
}

export function assertNotOver({ status }: TournamentRow): void {
  if (status === 'open' || status === 'running') return;
  const detail = `The tournament ${status === 'ended' ? 'has ended' : 'was cancelled'}.`;
  throw Problem.conflict('tournament_over', detail);
}

function isId(idOrCode: string): boolean {
  return /^trn_/i.test(idOrCode);
}

/** Finds and lists tournaments. */
@Injectable()
export class TournamentStore {
  constructor(private readonly database: Database) {}

  /** For whoever is to be shown it. A user who was removed from a private one before its start is not. */
  async find(idOrCode: string, userId: string | undefined): Promise<TournamentRow> {
    const row = await this.findEvenIfRemoved(idOrCode, userId);
    // The code of a group's tournament is no key to it.
    if (row.groupId && !(await this.isInside(row, userId))) throw Problem.notFound('tournament');
    const wasRemoved = row.visibility === 'private' && row.removedIds.includes(userId ?? '');
    if (wasRemoved && !(await this.isMember(row, userId))) throw Problem.notFound('tournament');
    return row;
  }

  /** To anybody but its organiser and players, the id of a private tournament names nothing. */
  async findEvenIfRemoved(idOrCode: string, userId: string | undefined): Promise<TournamentRow> {
    const row = await this.findAny(idOrCode);
    if (!isId(idOrCode) || row.visibility === 'public' || (await this.isInside(row, userId))) return row;
    throw Problem.notFound('tournament');
  }

  /** Those who may not read a private tournament, though they knew its code. */
  async struckOff(id: string): Promise<string[]> {
    const rows = await this.database.query<{ userId: string }>(sql`
      SELECT unnest("removedIds") AS "userId" FROM "Tournament" WHERE id = ${id} EXCEPT (${membersOf(id)})`);
    return rows.map(({ userId }) => userId);
  }

  async findAny(idOrCode: string): Promise<TournamentRow> {
    const named = isId(idOrCode)
      ? sql`id = ${idOrCode.toLowerCase()}`
      : sql`code = ${tidyShortCode(idOrCode)}`;
    const [row] = await this.database.query<TournamentRow>(sql`${TOURNAMENTS} WHERE ${named}`);
    if (!row) throw Problem.notFound('tournament');
    return row;
  }

  async findAsOrganiser(idOrCode: string, userId: string): Promise<TournamentRow> {
    const row = await this.find(idOrCode, userId);
    if (await mayRun(this.database, row, userId)) return row;
    const who = row.groupId ? "a leader of the tournament's group" : "the tournament's organiser";
    throw Problem.forbidden(`Only ${who} may do that.`, 'not_organiser');
  }

  /** Cancelled ones are left out unless they are asked for. */
  listPublic(query: TournamentQuery): Promise<Page<TournamentDto>> {
    return this.list(sql`visibility = 'public' AND (status <> 'cancelled' OR ${!!query.status})`, query);
  }

  listOf(userIds: readonly string[], query: TournamentQuery): Promise<Page<TournamentDto>> {
    return this.list(sql`id IN (${idsInvolving(userIds)})`, query);
  }

  listOfGroup(groupId: string, query: TournamentQuery): Promise<Page<TournamentDto>> {
    return this.list(sql`"groupId" = ${groupId}`, query);
  }

  private list(condition: Sql, query: TournamentQuery): Promise<Page<TournamentDto>> {
    const hasStatus = query.status ? sql`status = ${query.status}::"TournamentStatus"` : sql`true`;
    return NEWEST_FIRST.page(
      query,
      ({ after, orderAndLimit }) =>
        this.database.query<TournamentRow>(sql`
          ${TOURNAMENTS} WHERE ${condition} AND ${hasStatus} AND ${after} ${orderAndLimit}`),
      publicTournament,
    );
  }

  private async isInside(row: TournamentRow, userId: string | undefined): Promise<boolean> {
    if (row.groupId && (await isInGroup(this.database, row.groupId, userId))) return true;
    return this.isMember(row, userId);
  }

  private async isMember({ id, organiserId }: TournamentRow, userId: string | undefined): Promise<boolean> {
    if (userId === undefined) return false;
    if (userId === organiserId) return true;
    return (await this.database.tournamentEntry.count({ where: { tournamentId: id, userId } })) > 0;
  }
}
