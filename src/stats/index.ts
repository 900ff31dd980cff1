export { RatingDto } from './dto/ratings.dto';
export { PlayerStatsDto } from './dto/stats.dto';
export { Leaderboards } from './leaderboards';
export { recordResults } from './ledger';
export { Ratings } from './ratings';
export { type RebuildProgress, rebuildStats } from './rebuild';
export { type Scorecard, scorecardOf, SEAT_RESULTS, type SeatResult } from './scorecard';
export { Stats } from './stats';
export { StatsModule } from './stats.module';
