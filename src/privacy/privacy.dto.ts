import { ApiSchema } from '@nestjs/swagger';
import { ApiKeyDto, EXAMPLE_PASSWORD, MAX_TYPED_PASSWORD, RecoveryStatusDto, SignInDto } from '../accounts';
import { MatchDto } from '../game';
import { LobbyDataDto } from '../lobby';
import { ClosedCaseDto, RecentSlapDto, ReportDto, SanctionDto } from '../moderation';
import { AppDto } from '../oauth';
import { Bool, Nested, NestedList, Text, Time, UserDto } from '../platform';
import { ContactDto } from '../social';
import { PlayerStatsDto, RatingDto } from '../stats';
import { TournamentRecordDto } from '../tournaments';
import { ExportedWebhookDto } from '../webhooks';

@ApiSchema({ name: 'AccountDeletion' })
export class DeletionBody {
  @Text({
    max: MAX_TYPED_PASSWORD,
    verbatim: true,
    optional: true,
    description: 'A registered user must give it. A guest has none.',
    example: EXAMPLE_PASSWORD,
  })
  password?: string;
}

@ApiSchema({ name: 'AccountData' })
export class AccountDataDto {
  @Nested(UserDto)
  profile!: UserDto;

  @Time({ description: 'When the user was made.' })
  createdAt!: string;

  @NestedList(ApiKeyDto)
  keys!: ApiKeyDto[];

  @NestedList(ContactDto)
  following!: ContactDto[];

  @NestedList(ContactDto)
  blocks!: ContactDto[];

  @Nested(LobbyDataDto)
  lobbies!: LobbyDataDto;

  @Bool()
  moderator!: boolean;

  @NestedList(SanctionDto)
  sanctions!: SanctionDto[];

  @NestedList(ReportDto, { description: 'Those that you made.' })
  reports!: ReportDto[];

  @NestedList(ClosedCaseDto, { description: 'The closed cases about you.' })
  cases!: ClosedCaseDto[];

  @NestedList(RecentSlapDto, { description: 'Your latest valid slaps, which detection keeps. Oldest first.' })
  recentSlaps!: RecentSlapDto[];

  @Nested(PlayerStatsDto)
  stats!: PlayerStatsDto;

  @NestedList(RatingDto)
  ratings!: RatingDto[];
}

@ApiSchema({ name: 'DataExport' })
export class DataExportDto extends AccountDataDto {
  @Time()
  exportedAt!: string;

  @NestedList(SignInDto)
  signIns!: SignInDto[];

  @NestedList(AppDto)
  apps!: AppDto[];

  @Nested(RecoveryStatusDto)
  recoveryCodes!: RecoveryStatusDto;

  @NestedList(AccountDataDto, { description: 'Your bot accounts.' })
  bots!: AccountDataDto[];

  @NestedList(ExportedWebhookDto)
  webhooks!: ExportedWebhookDto[];

  @NestedList(TournamentRecordDto, {
    description: 'Those that you or your bots organised or entered, newest first.',
  })
  tournaments!: TournamentRecordDto[];

  @NestedList(MatchDto, { description: 'Every archived match of yours, private ones too, newest first.' })
  matches!: MatchDto[];
}
