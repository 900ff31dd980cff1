import { type DynamicModule, Module } from '@nestjs/common';
import { AccountsModule } from './accounts/accounts.module';
import { BotsModule } from './bots/bots.module';
import { GameModule } from './game/game.module';
import { HistoryModule } from './history/history.module';
import { LobbyModule } from './lobby/lobby.module';
import { MatchmakingModule } from './matchmaking/matchmaking.module';
import { PlatformModule } from './platform/platform.module';
import type { Config } from './platform/settings';
import { PrivacyModule } from './privacy/privacy.module';
import { RealtimeModule } from './realtime/realtime.module';

@Module({})
export class AppModule {
  static with(config: Config): DynamicModule {
    return {
      module: AppModule,
      imports: [
        PlatformModule.with(config),
        AccountsModule,
        GameModule,
        BotsModule,
        RealtimeModule,
        HistoryModule,
        LobbyModule,
        MatchmakingModule,
        PrivacyModule,
      ],
    };
  }
}
