import { Controller, Get, Header, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Caller, CurrentCaller, type Page, PageQuery, Route } from '../../infra';
import { delimiterFor } from './documents/csv';
import { TournamentDocuments } from './documents/documents';
import {
  type LogEntryDto,
  LogPageDto,
  type PairingDto,
  PairingPageDto,
  type StandingDto,
  StandingPageDto,
  type TournamentDto,
} from './dto/answers.dto';
import { ChartQuery, CsvQuery, PairingQuery, StandingQuery, TournamentPath } from './dto/requests.dto';
import { publicTournament } from './rows';
import { Scoreboards } from './scoreboards';
import { TournamentStore } from './store';

const READ = { access: 'optional', shed: 'reads', errors: { 404: ['tournament_not_found'] } } as const;
const READ_BY_USER = { ...READ, errors: { 404: ['tournament_not_found', 'user_not_found'] } } as const;

@ApiTags('Tournaments')
@Controller('v1/tournaments/:idOrCode')
export class ScoreboardsController {
  constructor(
    private readonly store: TournamentStore,
    private readonly scoreboards: Scoreboards,
    private readonly documents: TournamentDocuments,
  ) {}

  @Get('standings')
  @Route({
    ...READ_BY_USER,
    id: 'listStandings',
    summary: "A tournament's players, by rank",
    answer: StandingPageDto,
  })
  async standings(
    @Param() path: TournamentPath,
    @Query() query: StandingQuery,
    @CurrentCaller() caller?: Caller,
  ): Promise<Page<StandingDto>> {
    // A client learns that its player was removed by finding no standing of their own.
    const isOwn = caller !== undefined && query.user === caller.user.id;
    const tournament = isOwn
      ? publicTournament(await this.store.findEvenIfRemoved(path.idOrCode, caller.user.id))
      : await this.find(path, caller);
    return this.scoreboards.standings(tournament, query);
  }

  @Get('pairings')
  @Route({
    ...READ_BY_USER,
    id: 'listPairings',
    summary: "A tournament's matches and byes",
    answer: PairingPageDto,
  })
  async pairings(
    @Param() path: TournamentPath,
    @Query() query: PairingQuery,
    @CurrentCaller() caller?: Caller,
  ): Promise<Page<PairingDto>> {
    return this.scoreboards.pairings((await this.find(path, caller)).id, query);
  }

  @Get('log')
  @Route({
    ...READ,
    id: 'listTournamentLog',
    summary: "What a tournament's organiser and the moderators have done to it, oldest first",
    answer: LogPageDto,
  })
  async log(
    @Param() path: TournamentPath,
    @Query() query: PageQuery,
    @CurrentCaller() caller?: Caller,
  ): Promise<Page<LogEntryDto>> {
    return this.scoreboards.log((await this.find(path, caller)).id, query);
  }

  @Get('standings.csv')
  @Route({
    ...READ,
    id: 'getStandingsCsv',
    summary: 'All the standings, for a spreadsheet',
    answer: 'text/csv',
  })
  async csv(
    @Param() path: TournamentPath,
    @Query() query: CsvQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
    @CurrentCaller() caller?: Caller,
  ): Promise<Buffer> {
    const delimiter = query.delimiter ?? delimiterFor(reply.request.headers);
    const csv = await this.documents.csv(await this.find(path, caller), delimiter);
    // Set only now, so that a browser shows a refusal and does not save it.
    void reply
      .header('Content-Disposition', 'attachment; filename="standings.csv"')
      .header('Vary', 'Accept, Accept-Language');
    return csv;
  }

  @Get('chart.svg')
  @Route({
    ...READ,
    id: 'getTournamentChart',
    summary: "A knockout's bracket, or the standings of any other tournament",
    answer: 'image/svg+xml',
  })
  @Header('Content-Security-Policy', "default-src 'none'")
  async chart(
    @Param() path: TournamentPath,
    @Query() query: ChartQuery,
    @CurrentCaller() caller?: Caller,
  ): Promise<Buffer> {
    return this.documents.chart(await this.find(path, caller), query.layout);
  }

  private async find({ idOrCode }: TournamentPath, caller: Caller | undefined): Promise<TournamentDto> {
    return publicTournament(await this.store.find(idOrCode, caller?.user.id));
  }
}
