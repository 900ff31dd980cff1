import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module';
import { HistoryModule } from '../history/history.module';
import { SeatingModule } from '../seating/seating.module';
import { StatsModule } from '../stats/stats.module';
import { DataExport } from './data-export';
import { Deletion } from './deletion';
import { PrivacyController } from './privacy.controller';

@Module({
  imports: [AccountsModule, HistoryModule, SeatingModule, StatsModule],
  controllers: [PrivacyController],
  providers: [DataExport, Deletion],
})
export class PrivacyModule {}
