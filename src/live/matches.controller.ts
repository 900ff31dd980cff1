import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Caller, CurrentCaller, NoFields, Route, type RouteOptions } from '../infra';
import { NO_MATCH } from './archive/pruning';
import { slapSourceOf } from './actor/commands';
import {
  DEFAULT_EVENT_LIMIT,
  DoneDto,
  EventPageDto,
  EventsQuery,
  PlayAnswerDto,
  PlayDto,
  ReadyDto,
  SlapAnswerDto,
  SlapDto,
} from './dto/commands.dto';
import { WithEventSchemas } from './dto/events.dto';
import { MatchDto } from './dto/match.dto';
import { LongPolls } from './feeds/long-polls';
import { Matches } from './matches';

function refusedWith(...codes: string[]): Pick<RouteOptions, 'access' | 'queued' | 'errors'> {
  return {
    access: 'play',
    queued: false,
    errors: { ...NO_MATCH, 409: ['not_seated', 'match_ended', ...codes] },
  };
}

@ApiTags('Matches')
@WithEventSchemas()
@Controller('v1/matches/:matchId')
export class MatchesController {
  constructor(
    private readonly matches: Matches,
    private readonly polls: LongPolls,
  ) {}

  @Get()
  @Route({
    id: 'getMatch',
    summary: 'A match, live or ended',
    access: 'public',
    answer: MatchDto,
    errors: NO_MATCH,
  })
  get(@Param('matchId') matchId: string): Promise<MatchDto> {
    return this.matches.get(matchId);
  }

  @Get('events')
  @Route({
    id: 'listMatchEvents',
    summary: "A match's events, long-polled",
    description:
      'The same events as the socket sends. They stay readable after the match has ended. ' +
      'If you are playing, send your token: spectators are answered later on a busy server.',
    access: 'public',
    answer: EventPageDto,
    errors: NO_MATCH,
  })
  events(
    @Param('matchId') matchId: string,
    @Query() { after = 0, limit = DEFAULT_EVENT_LIMIT, waitMs = 0 }: EventsQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<EventPageDto> {
    const onAbort = (listener: () => void): void => void reply.raw.once('close', listener);
    const {
      ip: address,
      headers: { authorization },
    } = reply.request;
    return this.polls.events(matchId, { after, limit, waitMs, address, authorization, onAbort });
  }

  @Post('ready')
  @Route({
    id: 'ready',
    summary: 'Agree to the rules',
    description: 'The cards are dealt when every seat is ready.',
    answer: DoneDto,
    ...refusedWith(),
  })
  ready(
    @Param('matchId') matchId: string,
    @CurrentCaller() caller: Caller,
    @Body() body: ReadyDto,
  ): Promise<DoneDto> {
    return this.matches.command(matchId, caller.user.id, { type: 'ready', entropy: body.entropy });
  }

  @Post('play')
  @Route({
    id: 'play',
    summary: 'Lay your top card',
    description: 'Answers once the card is laid. A play that comes before `paceMs` has passed waits.',
    answer: PlayAnswerDto,
    ...refusedWith('match_not_started', 'not_your_turn', 'unknown_card', 'pile_taken', 'match_paused'),
  })
  play(
    @Param('matchId') matchId: string,
    @CurrentCaller() caller: Caller,
    @Body() body: PlayDto,
  ): Promise<PlayAnswerDto> {
    return this.matches.command(matchId, caller.user.id, { type: 'play', number: body.number });
  }

  @Post('slap')
  @Route({
    id: 'slap',
    summary: 'Slap a card',
    description:
      'A REST slap is timed on arrival, with no allowance for your link. Slap on the socket to get one.',
    answer: SlapAnswerDto,
    ...refusedWith('match_not_started', 'unknown_card', 'slaps_disabled', 'match_paused', 'locked_out'),
  })
  slap(
    @Param('matchId') matchId: string,
    @CurrentCaller() caller: Caller,
    @Body() body: SlapDto,
  ): Promise<SlapAnswerDto> {
    const via = slapSourceOf(caller);
    return this.matches.command(matchId, caller.user.id, {
      type: 'slap',
      number: body.number,
      link: null,
      via,
    });
  }

  @Post('resign')
  @Route({ id: 'resign', summary: 'Leave the match', answer: DoneDto, ...refusedWith() })
  resign(
    @Param('matchId') matchId: string,
    @CurrentCaller() caller: Caller,
    @Body() _body: NoFields,
  ): Promise<DoneDto> {
    return this.matches.command(matchId, caller.user.id, { type: 'resign' });
  }
}
