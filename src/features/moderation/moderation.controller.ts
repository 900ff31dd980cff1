import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller, type Page } from '../../infra';
import { MatchPath } from './fields';
import { GameModeration } from './game-moderation';
import { ModLog } from './mod-log';
import {
  type LogEntryDto,
  LogPageDto,
  LogQuery,
  ReasonBody,
  StandingDto,
  VoidedMatchDto,
} from './moderation.dto';
import { ModRoute } from './moderator.guard';
import { Standings } from './standings';

@ApiTags('Moderation')
@Controller('v1/mod')
export class ModerationController {
  constructor(
    private readonly standings: Standings,
    private readonly interventions: GameModeration,
    private readonly log: ModLog,
  ) {}

  @Get('users/:user')
  @ModRoute({
    id: 'getAccountStanding',
    summary: "Read an account's age, owner, bots and sanctions",
    answer: StandingDto,
    errors: { 404: ['user_not_found'] },
  })
  standing(@CurrentCaller() caller: Caller, @Param('user') user: string): Promise<StandingDto> {
    return this.standings.of(caller.user.id, user);
  }

  @Post('lobbies/:idOrCode/close')
  @ModRoute({
    id: 'closeAnyLobby',
    summary: "Close somebody's lobby",
    description: 'A match under way goes on.',
    errors: { 404: ['lobby_not_found'] },
  })
  closeLobby(
    @CurrentCaller() caller: Caller,
    @Param('idOrCode') lobby: string,
    @Body() { reason }: ReasonBody,
  ): Promise<void> {
    return this.interventions.closeLobby(caller, lobby, reason);
  }

  @Post('tournaments/:idOrCode/close')
  @ModRoute({
    id: 'closeAnyTournament',
    summary: "Cancel somebody's tournament, and take its name away",
    description: 'One that is over only loses its name. Matches under way go on.',
    errors: { 404: ['tournament_not_found'] },
  })
  closeTournament(
    @CurrentCaller() caller: Caller,
    @Param('idOrCode') tournament: string,
    @Body() { reason }: ReasonBody,
  ): Promise<void> {
    return this.interventions.closeTournament(caller, tournament, reason);
  }

  @Post('matches/:matchId/void')
  @ModRoute({
    id: 'voidMatch',
    summary: "Take an ended match out of its players' ratings and stats",
    description: 'It cannot be undone. The replay stays, and later matches are not rated again.',
    answer: VoidedMatchDto,
    errors: {
      403: ['conflict_of_interest'],
      404: ['match_not_found'],
      409: ['match_not_ended'],
      410: ['match_pruned'],
    },
  })
  voidMatch(
    @CurrentCaller() caller: Caller,
    @Param() { matchId }: MatchPath,
    @Body() { reason }: ReasonBody,
  ): Promise<VoidedMatchDto> {
    return this.interventions.voidMatch(caller, matchId, reason);
  }

  @Get('log')
  @ModRoute({
    id: 'listModLog',
    summary: 'List who did what, newest first',
    description:
      'Cases about you or your bots are left out, and so are the notes on your own lobbies, tournaments and matches.',
    answer: LogPageDto,
    errors: { 404: ['user_not_found'] },
  })
  listLog(@CurrentCaller() { user }: Caller, @Query() query: LogQuery): Promise<Page<LogEntryDto>> {
    return this.log.list(user.id, query);
  }
}
