import { type DynamicModule, Module } from '@nestjs/common';
import { AccountsModule } from './features/accounts';
import { AppDataModule } from './features/app-data';
import { AdminModule } from './features/admin';
import { GroupsModule } from './features/groups';
import { HistoryModule } from './features/history';
import { IdentitiesModule } from './features/identities';
import { LobbyModule } from './features/lobby';
import { MatchmakingModule } from './features/matchmaking';
import { ModerationModule } from './features/moderation';
import { OAuthModule } from './features/oauth';
import { PrivacyModule } from './features/privacy';
import { RatingsModule } from './features/ratings';
import { RetentionModule } from './features/retention';
import { ServerModule } from './features/server';
import { SocialModule } from './features/social';
import { TotalsModule } from './features/totals';
import { TournamentsModule } from './features/tournaments';
import { WebhooksModule } from './features/webhooks';
import { type Config, EventsModule, InfraModule } from './infra';
import { LiveModule } from './live';

@Module({})
export class AppModule {
  static with(config: Config): DynamicModule {
    return {
      module: AppModule,
      imports: [
        InfraModule.with(config),
        EventsModule,
        AccountsModule,
        IdentitiesModule,
        OAuthModule,
        AppDataModule,
        LiveModule,
        SocialModule,
        RatingsModule,
        HistoryModule,
        TotalsModule,
        LobbyModule,
        MatchmakingModule,
        TournamentsModule,
        GroupsModule,
        ModerationModule,
        AdminModule,
        PrivacyModule,
        WebhooksModule,
        RetentionModule,
        ServerModule,
      ],
    };
  }
}
