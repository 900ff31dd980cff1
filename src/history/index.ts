export { Downloads } from './downloads';
export { HistoryModule } from './history.module';
export { PlayerHistory } from './player-history';
