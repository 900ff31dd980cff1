export { BotsModule } from './bots.module';
