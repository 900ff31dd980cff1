export { BotsModule } from './bots.module';
export { typicalReactionMs } from './typical-reaction';
