import { Module } from '@nestjs/common';
import { GameModule } from '../game/game.module';
import { Activities } from './activities';
import { MeController } from './me.controller';
import { Presence } from './presence';
import { Seating } from './seating';
import { Sweeper } from './sweeper';

@Module({
  imports: [GameModule],
  controllers: [MeController],
  providers: [Activities, Presence, Seating, Sweeper],
  exports: [Activities, Presence, Seating],
})
export class SeatingModule {}
