import { Module } from '@nestjs/common';
import { GameModule } from '../game/game.module';
import { HouseBots } from './house-bots';

@Module({ imports: [GameModule], providers: [HouseBots] })
export class BotsModule {}
