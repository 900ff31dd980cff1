import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { MatchDto } from '../game';
import { type Caller, CurrentCaller, NoFields, type Page, PageQuery, Route } from '../platform';
import type { Lobby, Match } from '../protocol';
import { Lobbies } from './lobbies';
import { LobbyStore } from './lobby-store';
import {
  EditLobbyDto,
  LobbyDto,
  LobbyPageDto,
  LobbyPath,
  NewHouseBotDto,
  NewLobbyDto,
  SeatPath,
  VersionDto,
} from './lobby.dto';
import { Starter } from './starter';

const NOT_FOUND = { 404: ['lobby_not_found'] };
const HOST_ONLY = { ...NOT_FOUND, 403: ['not_host'] };

@ApiTags('Lobbies')
@Controller('v1/lobbies')
export class LobbiesController {
  constructor(
    private readonly lobbies: Lobbies,
    private readonly store: LobbyStore,
    private readonly starter: Starter,
  ) {}

  @Post()
  @Route({
    id: 'createLobby',
    shed: 'arrivals',
    summary: 'Open a lobby, with you as host in seat 0',
    access: 'play',
    answer: LobbyDto,
    status: 201,
    errors: { 409: ['already_busy'] },
  })
  create(@CurrentCaller() caller: Caller, @Body() body: NewLobbyDto): Promise<Lobby> {
    return this.lobbies.create(caller.user.id, body);
  }

  @Get()
  @Route({
    id: 'listLobbies',
    shed: 'reads',
    summary: 'List the public lobbies that can be joined, newest first',
    access: 'public',
    answer: LobbyPageDto,
  })
  list(@Query() query: PageQuery): Promise<Page<Lobby>> {
    return this.store.listOpen(query);
  }

  @Get(':idOrCode')
  @Route({ id: 'getLobby', summary: 'Read a lobby', access: 'optional', answer: LobbyDto, errors: NOT_FOUND })
  get(@CurrentCaller() caller: Caller | undefined, @Param() path: LobbyPath): Promise<Lobby> {
    return this.store.get(path.idOrCode, caller?.user.id);
  }

  @Patch(':idOrCode')
  @Route({
    id: 'editLobby',
    summary: 'Change the settings of your lobby',
    access: 'play',
    answer: LobbyDto,
    errors: { ...HOST_ONLY, 409: ['match_in_progress', 'stale_version', 'too_many_players'] },
  })
  edit(
    @CurrentCaller() caller: Caller,
    @Param() path: LobbyPath,
    @Body() body: EditLobbyDto,
  ): Promise<Lobby> {
    return this.lobbies.edit(path.idOrCode, caller.user.id, body);
  }

  @Post(':idOrCode/join')
  @Route({
    id: 'joinLobby',
    shed: 'arrivals',
    summary: 'Take the next seat',
    access: 'play',
    answer: LobbyDto,
    errors: { ...NOT_FOUND, 409: ['already_busy', 'lobby_full', 'match_in_progress'] },
  })
  join(@CurrentCaller() caller: Caller, @Param() path: LobbyPath, @Body() _body: NoFields): Promise<Lobby> {
    return this.lobbies.join(path.idOrCode, caller.user.id);
  }

  @Post(':idOrCode/leave')
  @Route({
    id: 'leaveLobby',
    summary: 'Leave a lobby',
    description: 'The seats close up, and the lobby closes with its last player. This resigns no match.',
    access: 'play',
    answer: LobbyDto,
    errors: NOT_FOUND,
  })
  leave(@CurrentCaller() caller: Caller, @Param() path: LobbyPath, @Body() _body: NoFields): Promise<Lobby> {
    return this.lobbies.leave(path.idOrCode, caller.user.id);
  }

  @Delete(':idOrCode/seats/:seat')
  @Route({
    id: 'kickFromLobby',
    summary: 'Remove a player or a house bot',
    description: 'The seats close up, so send `version` to be sure of whom you remove.',
    access: 'play',
    answer: LobbyDto,
    errors: {
      ...HOST_ONLY,
      404: ['lobby_not_found', 'seat_not_found'],
      409: ['match_in_progress', 'stale_version'],
    },
  })
  kick(@CurrentCaller() caller: Caller, @Param() path: SeatPath, @Query() query: VersionDto): Promise<Lobby> {
    return this.lobbies.kick(path.idOrCode, caller.user.id, path.seat, query.version);
  }

  @Post(':idOrCode/bots')
  @Route({
    id: 'addHouseBot',
    summary: 'Give the next seat to a bot that the server plays',
    access: 'play',
    answer: LobbyDto,
    errors: { ...HOST_ONLY, 409: ['lobby_full', 'match_in_progress'] },
  })
  addBot(
    @CurrentCaller() caller: Caller,
    @Param() path: LobbyPath,
    @Body() body: NewHouseBotDto,
  ): Promise<Lobby> {
    return this.lobbies.addBot(path.idOrCode, caller.user.id, body.level ?? 'medium');
  }

  @Post(':idOrCode/start')
  @Route({
    id: 'startMatch',
    shed: 'arrivals',
    summary: 'Start the match, or a rematch',
    description: 'The cards are dealt when every seat has sent `ready`, for which they have 120 s.',
    access: 'play',
    answer: MatchDto,
    status: 201,
    repeat: 'The match that is already running',
    errors: { ...HOST_ONLY, 409: ['not_enough_players', 'deal_mismatch', 'stale_version', 'already_busy'] },
  })
  async start(
    @CurrentCaller() caller: Caller,
    @Param() path: LobbyPath,
    @Body() body: VersionDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Match> {
    const { match, isNew } = await this.starter.start(path.idOrCode, caller.user.id, body.version);
    if (!isNew) void reply.status(200);
    return match;
  }
}
