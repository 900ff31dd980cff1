import { Module } from '@nestjs/common';
import { GameModule } from '../game';
import { HouseBots } from './house-bots';

@Module({ imports: [GameModule], providers: [HouseBots] })
export class BotsModule {}
