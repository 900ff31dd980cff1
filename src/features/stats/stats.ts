import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Match, User } from '../../core/wire';
import { Database, Keyset, type Page, type PageQuery, SingleFlight, sql, type Sql } from '../../infra';
import { EndedLogs } from '../../live';
import { userJson, Users } from '../accounts';
import { assertQueueKnown } from '../queues';
import type { HeadToHeadDto, MatchStatsDto, PlayerStatsDto } from './dto/stats.dto';
import type { MatchFilter } from './match-filter';
import { playerStatsOf } from './player-stats';
import { type Rivalry, wholeRecords } from './rivalries';
import { isCounted, type Scorecard, scorecardOf } from './scorecard';
import { tallyFigures } from './tally';

type Score = Pick<Rivalry, 'matches' | 'wins' | 'losses'>;

function headToHead(opponent: User, { matches, wins, losses }: Score): HeadToHeadDto {
  return { opponent, matchesPlayed: matches, wins, draws: matches - wins - losses, losses };
}

const MOST_PLAYED_FIRST = new Keyset('desc', { matches: 'int', opponentId: 'text' });

type Viewer = Pick<User, 'id'> | undefined;

/** Whom a player met in private lobbies shows only to that player. */
function recordsOf(player: User, viewer: Viewer, condition: Sql, orderAndLimit = sql.empty): Sql {
  const where = sql`"userId" = ${player.id} AND ${condition}`;
  return viewer?.id === player.id
    ? sql`${wholeRecords(where, orderAndLimit)} record ${orderAndLimit}`
    : sql`"PublicHeadToHead" WHERE ${where} ${orderAndLimit}`;
}

@Injectable()
export class Stats {
  private readonly scoring = new SingleFlight<Scorecard>();
  private readonly scorecards = new LRUCache<string, Scorecard>({ max: 200, ttl: 30_000 });

  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly logs: EndedLogs,
  ) {}

  async ofPlayer(idOrUsername: string, filter: MatchFilter = {}, viewer?: Viewer): Promise<PlayerStatsDto> {
    const user = await this.users.get(idOrUsername);
    await assertQueueKnown(this.database, filter.queue);
    return playerStatsOf(this.database, user, filter, viewer?.id === user.id);
  }

  async ofMatch(matchId: string, signal: AbortSignal): Promise<MatchStatsDto> {
    const match = await this.logs.match(matchId, signal);
    const scorecard = this.scorecards.get(match.id) ?? (await this.score(match, signal));
    const { at, startedAt, cardsLaid } = scorecard.state;
    return {
      matchId: match.id,
      counted: isCounted(scorecard) && !match.voided,
      durationMs: Math.round(at - (startedAt ?? at)),
      cardsPlayed: cardsLaid,
      seats: scorecard.seats.map(({ seat, user, place, result, tally }) => ({
        seat,
        // The cached scorecard may have a name that has since been changed or deleted.
        user: match.seats[seat]?.user ?? user,
        place,
        result,
        ...tallyFigures(tally),
      })),
    };
  }

  async against(idOrUsername: string, opponentName: string, viewer: Viewer): Promise<HeadToHeadDto> {
    const [player, opponent] = await Promise.all([
      this.users.get(idOrUsername),
      this.users.get(opponentName),
    ]);
    const [row] = await this.database.query<Score>(sql`
      SELECT matches, wins, losses FROM ${recordsOf(player, viewer, sql`"opponentId" = ${opponent.id}`)}`);
    return headToHead(opponent, row ?? { matches: 0, wins: 0, losses: 0 });
  }

  /** The most played first. */
  async opponents(idOrUsername: string, query: PageQuery, viewer: Viewer): Promise<Page<HeadToHeadDto>> {
    const player = await this.users.get(idOrUsername);
    return MOST_PLAYED_FIRST.page(
      query,
      ({ after, orderAndLimit }) =>
        this.database.query<Score & { opponentId: string; opponent: User }>(sql`
          SELECT matches, wins, losses, "opponentId", ${userJson(sql`"opponentId"`)} AS opponent
          FROM ${recordsOf(player, viewer, after, orderAndLimit)}`),
      (row) => headToHead(row.opponent, row),
    );
  }

  private async score(match: Match, signal: AbortSignal): Promise<Scorecard> {
    const scorecard = await this.scoring.run(match.id, signal, (shared) =>
      this.logs.read(match, shared, scorecardOf),
    );
    this.scorecards.set(match.id, scorecard);
    await this.logs.turn(signal);
    return scorecard;
  }
}
