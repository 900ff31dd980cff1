import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module';
import { GameModule } from '../game/game.module';
import { StatsModule } from '../stats/stats.module';
import { Archiver } from './archiver';
import { Exports } from './exports';
import { HistoryController } from './history.controller';
import { MatchLists } from './match-lists';
import { PlayerHistory } from './player-history';
import { Replays } from './replays';
import { StoredMatches } from './stored-matches';

@Module({
  imports: [AccountsModule, GameModule, StatsModule],
  controllers: [HistoryController],
  providers: [Archiver, Exports, MatchLists, PlayerHistory, Replays, StoredMatches],
  exports: [PlayerHistory],
})
export class HistoryModule {}
