import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { MatchStoreModule } from '../match-store';
import { Deliveries } from './deliveries';
import { Dispatcher } from './dispatcher';
import { Messages } from './messages';
import { Outbox } from './outbox';
import { WebhookUpkeep } from './upkeep';
import { Webhooks } from './webhooks';
import { WebhooksController } from './webhooks.controller';

@Module({
  imports: [AccountsModule, MatchStoreModule],
  controllers: [WebhooksController],
  providers: [Deliveries, Dispatcher, Messages, Outbox, Webhooks, WebhookUpkeep],
  exports: [Deliveries, Webhooks],
})
export class WebhooksModule {}
