import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { GameModule } from '../game';
import { MatchStoreModule } from '../match-store';
import { StatsModule } from '../stats';
import { Archiver } from './archiver';
import { Exports } from './exports';
import { HistoryController } from './history.controller';
import { MatchLists } from './match-lists';
import { PlayerHistory } from './player-history';
import { Replays } from './replays';

@Module({
  imports: [AccountsModule, GameModule, MatchStoreModule, StatsModule],
  controllers: [HistoryController],
  providers: [Archiver, Exports, MatchLists, PlayerHistory, Replays],
  exports: [PlayerHistory],
})
export class HistoryModule {}
