import { ApiSchema } from '@nestjs/swagger';
import { ApiKeyDto } from '../accounts/dto/api-key.dto';
import { EXAMPLE_PASSWORD } from '../accounts/dto/auth.dto';
import { SignInDto } from '../accounts/dto/sign-in.dto';
import { MatchDto } from '../game/dto/match.dto';
import { Nested, NestedList, Text, Time } from '../platform/http/fields';
import { UserDto } from '../platform/http/user.dto';
import { RatingDto } from '../stats/dto/ratings.dto';
import { PlayerStatsDto } from '../stats/dto/stats.dto';

@ApiSchema({ name: 'AccountDeletion' })
export class DeletionBody {
  @Text({
    max: 256,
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

  @NestedList(AccountDataDto, { description: 'Your bot accounts.' })
  bots!: AccountDataDto[];

  @NestedList(MatchDto, { description: 'Every archived match of yours, private ones too, newest first.' })
  matches!: MatchDto[];
}
