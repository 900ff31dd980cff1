import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Match } from '../../core/wire';
import { type Caller, CurrentCaller, NoFields, Route, type RouteOptions } from '../../infra';
import { MatchDto, NO_MATCH } from '../../live';
import { LobbyDto, NO_SEAT } from './dto/lobby.dto';
import { HostTools } from './hosting/host-tools';
import { Rematches } from './invitations/rematches';

function forHost(...codes: string[]): Pick<RouteOptions, 'access' | 'queued' | 'answer' | 'errors'> {
  const errors = {
    403: ['not_host'],
    ...NO_MATCH,
    409: ['match_ended', 'not_pausable', ...codes],
  };
  return { access: 'play', queued: false, answer: MatchDto, errors };
}

@ApiTags('Lobbies')
@Controller('v1/matches/:matchId')
export class LobbyMatchesController {
  constructor(
    private readonly tools: HostTools,
    private readonly rematches: Rematches,
  ) {}

  @Post('pause')
  @Route({
    id: 'pauseMatch',
    summary: 'Pause a match',
    description:
      'For the host of its lobby, and for a player whose only opponents are house bots. It resumes by itself once its pauses add up to ten minutes.',
    ...forHost('match_not_started', 'pause_limit'),
  })
  pause(
    @CurrentCaller() caller: Caller,
    @Param('matchId') matchId: string,
    @Body() _body: NoFields,
  ): Promise<Match> {
    return this.tools.direct(matchId, caller.user.id, 'pause');
  }

  @Post('resume')
  @Route({
    id: 'resumeMatch',
    summary: 'Resume a match',
    description: 'For whoever may pause it. A match that is not paused stays as it is.',
    ...forHost(),
  })
  resume(
    @CurrentCaller() caller: Caller,
    @Param('matchId') matchId: string,
    @Body() _body: NoFields,
  ): Promise<Match> {
    return this.tools.direct(matchId, caller.user.id, 'resume');
  }

  @Post('call-off')
  @Route({
    id: 'callOffMatch',
    summary: "Call off your lobby's match before the deal",
    description: 'It ends as `not_ready`, and the lobby can be changed and started again.',
    ...forHost('already_dealt'),
  })
  callOff(
    @CurrentCaller() caller: Caller,
    @Param('matchId') matchId: string,
    @Body() _body: NoFields,
  ): Promise<Match> {
    return this.tools.direct(matchId, caller.user.id, 'callOff');
  }

  @Post('rematch')
  @Route({
    id: 'requestRematch',
    shed: 'arrivals',
    summary: 'Sit down for a rematch, and invite the others',
    description:
      "Everybody who asks gets the same lobby: the match's own while that stands, and otherwise a new " +
      'private one, whose host is the first to ask. The host then starts it.',
    access: 'play',
    answer: LobbyDto,
    errors: {
      403: [...NO_SEAT[403], 'not_invited'],
      ...NO_MATCH,
      409: [...NO_SEAT[409], 'match_not_ended', 'not_seated'],
    },
  })
  rematch(
    @CurrentCaller() caller: Caller,
    @Param('matchId') matchId: string,
    @Body() _body: NoFields,
  ): Promise<LobbyDto> {
    return this.rematches.request(matchId, caller.user.id);
  }
}
