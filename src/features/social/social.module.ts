import { Module } from '@nestjs/common';
import { LiveModule } from '../../live';
import { AccountsModule } from '../accounts';
import { SeatingModule } from '../seating';
import { Blocks } from './blocks';
import { Emotes } from './emotes';
import { Following } from './following';
import { Friends } from './friends';
import { SocialData } from './personal-data';
import { Relationships } from './relationships';
import { SocialController } from './social.controller';

const EXPORTED = [Blocks, Relationships];

@Module({
  imports: [AccountsModule, LiveModule, SeatingModule],
  controllers: [SocialController],
  providers: [...EXPORTED, Following, Friends, Emotes, SocialData],
  exports: EXPORTED,
})
export class SocialModule {}
