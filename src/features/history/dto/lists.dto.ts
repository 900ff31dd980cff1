import { ApiSchema, IntersectionType, OmitType } from '@nestjs/swagger';
import {
  type Match,
  MATCH_STATUSES,
  type MatchStatus,
  SEAT_RESULTS,
  type SeatResult,
} from '../../../core/wire';
import { Bool, Choice, Int, Nested, NestedList, type Page, pageOf, PageQuery, Text } from '../../../infra';
import { MatchDto, SeatDto } from '../../../live';
import { QueueName } from '../../queues';
import { MatchFilter } from '../../stats';
import { ReplayDto } from './replay.dto';

export class MatchListQuery extends PageQuery {
  @Choice(MATCH_STATUSES, { optional: true, default: 'playing' })
  status?: MatchStatus;

  @Choice(['oldest', 'newest', 'rating', 'spectators'], {
    optional: true,
    description:
      'Ended matches come `oldest` first by default, or `newest`. Live ones come `newest` first by default, or by the highest mean `rating`, or the most `spectators`.',
  })
  order?: 'oldest' | 'newest' | 'rating' | 'spectators';

  @QueueName({ optional: true }) queue?: string;

  @Text({ max: 100, optional: true, description: 'A player in the match: an id, a username or `me`.' })
  user?: string;
}

@ApiSchema({ name: 'ListedSeat' })
class ListedSeatDto extends SeatDto {
  @Int({
    optional: true,
    nullable: true,
    example: 1500,
    description:
      "In live matches: the player's rating in a rated match's queue, or else in the queue that they play most. Null if they have none.",
  })
  rating?: number | null;
}

@ApiSchema({ name: 'ListedMatch' })
export class ListedMatchDto extends OmitType(MatchDto, ['seats']) {
  @NestedList(ListedSeatDto) seats!: ListedSeatDto[];

  @Int({
    optional: true,
    example: 3,
    description: 'In live matches: the sockets that follow it without a seat.',
  })
  spectators?: number;
}

@ApiSchema({ name: 'MatchList' })
export class MatchListDto implements Page<Match> {
  @NestedList(ListedMatchDto) items!: ListedMatchDto[];

  @Text({
    nullable: true,
    description:
      'Pass it as `cursor` for the next page. Never null in the oldest-first feed: keep it, and ask again later.',
  })
  nextCursor!: string | null;

  @Bool({ description: 'Whether there is a next page now.' }) hasMore!: boolean;
}

export class HistoryQuery extends IntersectionType(PageQuery, MatchFilter) {
  @Text({ max: 100, optional: true, description: 'Another player in the match: an id, a username or `me`.' })
  opponent?: string;

  @Choice(SEAT_RESULTS, { optional: true, description: '`drawn` is a shared first place.' })
  result?: SeatResult;

  @Bool({
    optional: true,
    description:
      "Whether the match counts in the player's stats: it was played out, with no fixed deal, and not voided.",
  })
  counted?: boolean;
}

export const HistoryPageDto = pageOf('MatchPage', MatchDto);

export class ExportQuery {
  @Text({
    max: 300,
    optional: true,
    description: 'The `cursor` of the last line read, or a cursor of the ended feed.',
  })
  cursor?: string;

  @Int({ min: 1, optional: true, description: 'The most matches to send. Without it: all.' }) limit?: number;

  @Bool({ optional: true, default: false, description: "Adds each match's `replay` to its line." })
  replays?: boolean;
}

@ApiSchema({ name: 'ExportLine', description: 'One line of the export of ended matches.' })
export class ExportLineDto {
  @Text({ description: 'Pass it as `cursor` to go on after this line.' }) cursor!: string;
  @Nested(MatchDto) match!: MatchDto;
  @Nested(ReplayDto, { optional: true, description: 'With `replays=true`, unless it has been deleted.' })
  replay?: ReplayDto;
}
