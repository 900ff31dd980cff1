export { ModerationModule } from './moderation.module';
export { moderationRetention } from './retention';
