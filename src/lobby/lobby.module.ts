import { Module } from '@nestjs/common';
import { GameModule } from '../game';
import { SeatingModule } from '../seating';
import { Lobbies } from './lobbies';
import { LobbiesController } from './lobbies.controller';
import { LobbyStore } from './lobby-store';
import { Starter } from './starter';
import { LobbyUpkeep } from './upkeep';

@Module({
  imports: [GameModule, SeatingModule],
  controllers: [LobbiesController],
  providers: [Lobbies, LobbyStore, LobbyUpkeep, Starter],
})
export class LobbyModule {}
