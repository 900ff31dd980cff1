import { type DynamicModule, Module } from '@nestjs/common';
import { AccountsModule } from './accounts';
import { BotsModule } from './bots';
import { EventsModule } from './events';
import { GameModule } from './game';
import { HistoryModule } from './history';
import { LobbyModule } from './lobby';
import { MatchmakingModule } from './matchmaking';
import { ModerationModule } from './moderation';
import { OAuthModule } from './oauth';
import { type Config, PlatformModule } from './platform';
import { PrivacyModule } from './privacy';
import { RealtimeModule } from './realtime';
import { SocialModule } from './social';
import { TournamentsModule } from './tournaments';
import { WebhooksModule } from './webhooks';

@Module({})
export class AppModule {
  static with(config: Config): DynamicModule {
    return {
      module: AppModule,
      imports: [
        PlatformModule.with(config),
        EventsModule,
        AccountsModule,
        OAuthModule,
        GameModule,
        BotsModule,
        SocialModule,
        RealtimeModule,
        HistoryModule,
        LobbyModule,
        MatchmakingModule,
        TournamentsModule,
        ModerationModule,
        PrivacyModule,
        WebhooksModule,
      ],
    };
  }
}
