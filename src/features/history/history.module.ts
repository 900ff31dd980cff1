import { Module } from '@nestjs/common';
import { LiveModule } from '../../live';
import { AccountsModule } from '../accounts';
import { StatsModule } from '../stats';
import { AdminMatchesController } from './admin-matches.controller';
import { Archiver } from './archiver';
import { Documents } from './documents';
import { Exports } from './exports';
import { HistoryController } from './history.controller';
import { LiveList } from './live-list';
import { MatchLists } from './match-lists';
import { HistoryData } from './personal-data';
import { PlayerHistory } from './player-history';
import { Repacker } from './repacker';
import { Tables } from './tables';

@Module({
  imports: [AccountsModule, LiveModule, StatsModule],
  controllers: [AdminMatchesController, HistoryController],
  providers: [
    Archiver,
    Documents,
    Exports,
    HistoryData,
    LiveList,
    MatchLists,
    PlayerHistory,
    Repacker,
    Tables,
  ],
})
export class HistoryModule {}
