import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, ClientSignal, CurrentCaller, type Page, PageQuery, Route } from '../../infra';
import { ENDED_ONLY } from '../../live';
import { HeadToHeadDto, HeadToHeadPageDto, MatchStatsDto, PlayerStatsDto } from './dto/stats.dto';
import { MatchFilter } from './match-filter';
import { Stats } from './stats';

const OF_USER = { access: 'public', shed: 'reads', errors: { 404: ['user_not_found'] } } as const;
const HEAD_TO_HEAD = {
  ...OF_USER,
  personal: true,
  description: "The matches of private lobbies count only with that player's own token.",
} as const;

@ApiTags('Stats')
@Controller('v1')
export class StatsController {
  constructor(private readonly stats: Stats) {}

  @Get('matches/:matchId/stats')
  @Route({
    id: 'getMatchStats',
    summary: 'What each seat did in an ended match',
    access: 'public',
    shed: 'reads',
    answer: MatchStatsDto,
    errors: ENDED_ONLY,
  })
  ofMatch(@Param('matchId') matchId: string, @ClientSignal() signal: AbortSignal): Promise<MatchStatsDto> {
    return this.stats.ofMatch(matchId, signal);
  }

  @Get('users/:idOrUsername/stats')
  @Route({
    id: 'getUserStats',
    summary: "A player's figures, over all matches or those that pass the filters",
    description:
      'A match counts moments after it ends, unless its deal was fixed, it was not played out, or it was voided. ' +
      "The filters are the history's. Without that player's own token, the matches of private lobbies count " +
      'only on the UTC days that lie wholly in the period. Pruned matches still count, but a period that splits ' +
      'the day or month that they were added up in answers 410.',
    personal: true,
    answer: PlayerStatsDto,
    ...OF_USER,
    errors: { ...OF_USER.errors, 410: ['match_pruned'] },
  })
  ofPlayer(
    @Param('idOrUsername') idOrUsername: string,
    @Query() filter: MatchFilter,
    @CurrentCaller() caller?: Caller,
  ): Promise<PlayerStatsDto> {
    return this.stats.ofPlayer(idOrUsername, filter, caller?.user);
  }

  @Get('users/:idOrUsername/opponents')
  @Route({
    id: 'listOpponents',
    summary: "A player's record against each opponent, the most played first",
    answer: HeadToHeadPageDto,
    ...HEAD_TO_HEAD,
  })
  opponents(
    @Param('idOrUsername') idOrUsername: string,
    @Query() query: PageQuery,
    @CurrentCaller() caller?: Caller,
  ): Promise<Page<HeadToHeadDto>> {
    return this.stats.opponents(idOrUsername, query, caller?.user);
  }

  @Get('users/:idOrUsername/opponents/:opponent')
  @Route({
    id: 'getHeadToHead',
    summary: "A player's record against one opponent, given by id or username",
    answer: HeadToHeadDto,
    ...HEAD_TO_HEAD,
  })
  against(
    @Param('idOrUsername') idOrUsername: string,
    @Param('opponent') opponent: string,
    @CurrentCaller() caller?: Caller,
  ): Promise<HeadToHeadDto> {
    return this.stats.against(idOrUsername, opponent, caller?.user);
  }
}
