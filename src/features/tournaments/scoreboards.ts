import { Injectable } from '@nestjs/common';
import { SCOREBOARD_ROWS, type TournamentAction, type TournamentActor, type User } from '../../core/wire';
import { Database, Keyset, type Page, type PageQuery, type PairingRow, sql, type Sql } from '../../infra';
import { userJson, Users } from '../accounts';
import type { LogEntryDto, PairingDto, ScoreboardDto, StandingDto, TournamentDto } from './dto/answers.dto';
import type { PairingQuery, StandingQuery } from './dto/requests.dto';
import { usersById } from './rows';

const BY_POSITION = new Keyset('asc', { position: 'int' });
const BY_NUMBER = {
  oldest: new Keyset('asc', { number: 'int' }),
  newest: new Keyset('desc', { number: 'int' }),
};

type Listed = Pick<TournamentDto, 'id' | 'startedAt'>;
type Positioned = { position: number; standing: StandingDto };

function publicPairing(row: PairingRow, users: ReadonlyMap<string, User>): PairingDto {
  const { number, round, table, matchId, lostMatchIds, points } = row;
  // A result shows only once it is scored, so that pairings and standings always agree.
  const isDone = row.status === 'done';
  return {
    number,
    round,
    table,
    users: row.userIds.flatMap((id) => users.get(id) ?? []),
    status: isDone ? 'done' : matchId ? 'playing' : 'waiting',
    dueAt: row.dueAt.toISOString(),
    matchId,
    lostMatchIds,
    outcome: isDone ? (row.outcome as PairingDto['outcome']) : null,
    winnerIds: isDone ? row.winnerIds : [],
    absentIds: isDone ? row.absentIds : [],
    places: isDone ? row.places : [],
    concession: isDone ? (row.concession as PairingDto['concession']) : null,
    amendment: row.amendment as PairingDto['amendment'],
    points,
  };
}

/** Reads standings and pairings. Ranks are stored, so a page costs the same in a field of any size. */
@Injectable()
export class Scoreboards {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
  ) {}

  async standings(tournament: Listed, query: StandingQuery): Promise<Page<StandingDto>> {
    const chosen = query.user ? sql`"userId" = ${(await this.users.get(query.user)).id}` : undefined;
    return BY_POSITION.page(
      query,
      ({ after, take }) => this.positioned(tournament, chosen ?? after, take),
      ({ standing }) => standing,
    );
  }

  async standingsWhere(tournament: Listed, condition: Sql): Promise<StandingDto[]> {
    return (await this.positioned(tournament, condition, null)).map(({ standing }) => standing);
  }

  /**
   * Before the start, `condition` must choose entries that follow each other. The answer is one text, as decoding a
   * row for each of thousands would hold the event loop.
   */
  private async positioned(
    { id, startedAt }: Listed,
    condition: Sql,
    limit: number | null,
  ): Promise<Positioned[]> {
    // Those who leave before the start leave gaps, so that leaving changes no other row.
    const place = sql`row_number() OVER (ORDER BY position) + (
      SELECT count(*) FROM "TournamentEntry" WHERE "tournamentId" = ${id} AND position < (SELECT min(position) FROM page))`;
    const numbers = startedAt ? sql`rank, seed` : sql`${place} AS rank, NULL::int AS seed`;
    const standings = await this.database.queryOne<{ json: string | null }>(sql`
      WITH page AS (
        SELECT rank, seed, position, "userId", points, tiebreak, "matchesPlayed", disqualified, eliminated, "withdrawalReason"
        FROM "TournamentEntry" WHERE "tournamentId" = ${id} AND ${condition} ORDER BY position LIMIT ${limit}::int
      )
      SELECT json_agg(json_build_object('position', position, 'standing', standing) ORDER BY position)::text AS json
      FROM (
        SELECT ${numbers}, position, "userId", points, tiebreak, "matchesPlayed", disqualified, eliminated,
          CASE WHEN disqualified THEN 'removed' ELSE "withdrawalReason" END AS "withdrawalReason"
        FROM page
      ) entry, LATERAL (
        SELECT rank, ${userJson(sql`"userId"`)} AS user,
          coalesce(seed, rank) AS seed, points, tiebreak, "matchesPlayed", "withdrawalReason" IS NOT NULL AS withdrawn, "withdrawalReason",
          disqualified, eliminated
      ) standing`);
    return JSON.parse(standings.json ?? '[]') as Positioned[];
  }

  async pairings(tournamentId: string, query: PairingQuery): Promise<Page<PairingDto>> {
    const { user, round, order = 'oldest' } = query;
    const userIds = user ? { hasSome: [(await this.users.get(user)).id] } : undefined;
    return BY_NUMBER[order].page(query, async ({ where }) =>
      this.withUsers(await this.database.tournamentPairing.findMany(where({ tournamentId, round, userIds }))),
    );
  }

  log(tournamentId: string, query: PageQuery): Promise<Page<LogEntryDto>> {
    return BY_NUMBER.oldest.page(query, async ({ where }) => {
      const rows = await this.database.tournamentLogEntry.findMany(where({ tournamentId }));
      const users = await usersById(
        this.database,
        rows.flatMap(({ userId }) => userId ?? []),
      );
      return rows.map(({ number, at, action, by, userId, pairingNumber, winnerIds, formerWinnerIds }) => ({
        number,
        at: at.toISOString(),
        action: action as TournamentAction,
        by: by as TournamentActor,
        user: users.get(userId ?? '') ?? null,
        pairingNumber,
        winnerIds,
        formerWinnerIds,
      }));
    });
  }

  /** The pairings from this round on, in order. */
  async pairingsFrom(tournamentId: string, round: number): Promise<PairingDto[]> {
    const where = { tournamentId, round: { gte: round } };
    return this.withUsers(
      await this.database.tournamentPairing.findMany({ where, orderBy: { number: 'asc' } }),
    );
  }

  private async withUsers(rows: PairingRow[]): Promise<PairingDto[]> {
    const users = await usersById(
      this.database,
      rows.flatMap(({ userIds }) => userIds),
    );
    return rows.map((row) => publicPairing(row, users));
  }

  async scoreboard(tournament: TournamentDto): Promise<ScoreboardDto> {
    const standings = await this.standings(tournament, { limit: SCOREBOARD_ROWS });
    const pairings = await this.pairings(tournament.id, { limit: SCOREBOARD_ROWS, order: 'newest' });
    return { tournament, standings: standings.items, pairings: pairings.items };
  }
}
