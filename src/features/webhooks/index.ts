export { webhooksRetention } from './retention';
export { WebhooksModule } from './webhooks.module';
