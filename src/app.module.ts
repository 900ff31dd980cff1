import { type DynamicModule, Module } from '@nestjs/common';
import { GameModule } from './game/game.module';
import { AccountsModule } from './accounts/accounts.module';
import { LobbyModule } from './lobby/lobby.module';
import { PlatformModule } from './platform/platform.module';
import type { Config } from './platform/settings';

@Module({})
export class AppModule {
  static with(config: Config): DynamicModule {
    return {
      module: AppModule,
      imports: [PlatformModule.with(config), AccountsModule, GameModule, LobbyModule],
    };
  }
}
