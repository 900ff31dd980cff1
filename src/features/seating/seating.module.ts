import { Module } from '@nestjs/common';
import { LiveModule } from '../../live';
import { Activities } from './activities';
import { FirstActivities } from './first-activities';
import { MeController } from './me.controller';
import { SeatingData } from './personal-data';
import { Presence } from './presence';
import { Seating } from './seating';
import { Sweeper } from './sweeper';

@Module({
  imports: [LiveModule],
  controllers: [MeController],
  providers: [Activities, Presence, Seating, SeatingData, Sweeper, FirstActivities],
  exports: [Activities, Presence, Seating],
})
export class SeatingModule {}
