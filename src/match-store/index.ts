export { type ArchivedMatch, MatchArchive } from './archive/match-archive';
export { packLog } from './archive/packing';
export { logFromRow, WITH_SEATS } from './archive/rows';
export { type ArchiveEntry, insertMatch, lockMatches, writeArchive } from './archive/writes';
export { MATCH_FORMAT, type MatchLog } from './format';
export { Appender } from './log/appender';
export { MatchKeys, type PartitionKeys } from './log/keys';
export { LogStore, UNCLAIMED } from './log/log-store';
export { MatchStoreModule } from './match-store.module';
