import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Caller, CurrentCaller, type Page } from '../../platform';
import { IdPath } from '../fields';
import { ModRoute } from '../moderator.guard';
import { Cases } from './cases';
import { type CaseDto, CasePageDto, CaseQuery, CaseWithReportsDto, CloseCaseBody } from './cases.dto';

const ONE_CASE = { answer: CaseWithReportsDto, errors: { 404: ['case_not_found'] } };

@ApiTags('Moderation')
@Controller('v1/mod/cases')
export class CasesController {
  constructor(private readonly cases: Cases) {}

  @Get()
  @ModRoute({
    id: 'listCases',
    summary: 'List cases, newest first',
    answer: CasePageDto,
    errors: { 404: ['user_not_found'] },
  })
  list(@Query() query: CaseQuery): Promise<Page<CaseDto>> {
    return this.cases.list(query);
  }

  @Get(':id')
  @ModRoute({ id: 'getCase', summary: 'Read a case, with its reports', ...ONE_CASE })
  get(@Param() { id }: IdPath): Promise<CaseWithReportsDto> {
    return this.cases.get(id);
  }

  @Post(':id/close')
  @ModRoute({
    id: 'closeCase',
    summary: 'Close a case',
    description: 'Closing it again changes nothing.',
    ...ONE_CASE,
  })
  close(
    @CurrentCaller() { user }: Caller,
    @Param() { id }: IdPath,
    @Body() { note }: CloseCaseBody,
  ): Promise<CaseWithReportsDto> {
    return this.cases.close(user.id, id, note || undefined);
  }
}
