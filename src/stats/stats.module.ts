import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module';
import { GameModule } from '../game/game.module';
import { EndedLogs } from './ended-logs';
import { Leaderboards } from './leaderboards';
import { Ratings } from './ratings';
import { Stats } from './stats';
import { StatsController } from './stats.controller';

const PROVIDERS = [EndedLogs, Leaderboards, Ratings, Stats];

@Module({
  imports: [AccountsModule, GameModule],
  controllers: [StatsController],
  providers: PROVIDERS,
  exports: PROVIDERS,
})
export class StatsModule {}
