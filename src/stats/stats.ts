import { Injectable } from '@nestjs/common';
import { Users } from '../accounts';
import { EndedLogs } from '../game';
import {
  CURSOR_PARTS,
  Database,
  DEFAULT_PAGE_SIZE,
  type Page,
  type PageQuery,
  Prisma,
  readCursor,
  toPage,
} from '../platform';
import type { User } from '../protocol';
import { type Career, careerFigures, newCareer } from './career';
import type { HeadToHeadDto, MatchStatsDto, PlayerStatsDto } from './dto/stats.dto';
import type { Rivalry } from './rivalries';
import { isCounted, scorecardOf } from './scorecard';
import { tallyFigures } from './tally';
import { userJson } from './user-json';

type Score = Pick<Rivalry, 'matches' | 'wins' | 'losses'>;

function headToHead(opponent: User, { matches, wins, losses }: Score): HeadToHeadDto {
  return { opponent, matchesPlayed: matches, wins, draws: matches - wins - losses, losses };
}

@Injectable()
export class Stats {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly logs: EndedLogs,
  ) {}

  async ofPlayer(idOrUsername: string): Promise<PlayerStatsDto> {
    const user = await this.users.get(idOrUsername);
    const row = await this.database.playerStats.findUnique({ where: { userId: user.id } });
    return { user, ...careerFigures((row?.career as Career | undefined) ?? newCareer()) };
  }

  async ofMatch(matchId: string): Promise<MatchStatsDto> {
    const match = await this.logs.match(matchId);
    const scorecard = await this.logs.read(match, scorecardOf);
    const { at, startedAt, cardsLaid } = scorecard.state;
    return {
      matchId: match.id,
      counted: isCounted(scorecard),
      durationMs: Math.round(at - (startedAt ?? at)),
      cardsPlayed: cardsLaid,
      seats: scorecard.seats.map(({ tally, ...seat }) => ({ ...seat, ...tallyFigures(tally) })),
    };
  }

  async against(idOrUsername: string, opponentName: string): Promise<HeadToHeadDto> {
    const [player, opponent] = await Promise.all([
      this.users.get(idOrUsername),
      this.users.get(opponentName),
    ]);
    const row = await this.database.headToHead.findUnique({
      where: { userId_opponentId: { userId: player.id, opponentId: opponent.id } },
    });
    return headToHead(opponent, row ?? { matches: 0, wins: 0, losses: 0 });
  }

  /** The most played first. */
  async opponents(
    idOrUsername: string,
    { limit = DEFAULT_PAGE_SIZE, cursor }: PageQuery,
  ): Promise<Page<HeadToHeadDto>> {
    const key =
      cursor === undefined
        ? undefined
        : readCursor<[number, string]>(cursor, [CURSOR_PARTS.int, CURSOR_PARTS.id]);
    const player = await this.users.get(idOrUsername);
    const after = key ? Prisma.sql`AND (matches, "opponentId") < (${key[0]}, ${key[1]})` : Prisma.empty;
    const rows = await this.database.$queryRaw<(Score & { opponent: User })[]>`
      SELECT matches, wins, losses, ${userJson(Prisma.sql`"opponentId"`)} AS opponent
      FROM "HeadToHead" WHERE "userId" = ${player.id} ${after}
      ORDER BY matches DESC, "opponentId" DESC LIMIT ${limit + 1}`;
    return toPage(
      rows,
      limit,
      (row) => [row.matches, row.opponent.id],
      (row) => headToHead(row.opponent, row),
    );
  }
}
