export {
  Bool,
  Choice,
  Field,
  Int,
  type Kind,
  kinds,
  Nested,
  NestedList,
  Num,
  OpenChoice,
  Text,
  Time,
} from './dto/fields';
export {
  DEFAULT_PAGE_SIZE,
  Keyset,
  NEWEST_FIRST,
  type Slice,
  type Page,
  pageOf,
  PageQuery,
} from './dto/page';
export { frameWithoutPrivateCodes, JoinCode } from './dto/private-codes';
export { ActivityDto } from './dto/problem.dto';
export { UserDto } from './dto/user.dto';
export { NoFields, quickValidator, validated, validatedForm } from './dto/validate';
export { OnFact, OnFacts, OnSignal } from './events/decorators';
export type { BroadcastSignals, Facts, LocalSignals, Signals } from './events/event-map';
export { Events } from './events/events';
export { EventsModule } from './events/events.module';
export { insertFacts, type KeyedFact, recordFacts } from './events/fact-log';
export { Pushed, type PushedFrame, pushedFrame } from './events/pushed';
export { awaitedFacts, handledUpTo, setAsideFacts } from './events/unhandled';
export { Discovery } from './hooks/discovery';
export { type Offer, type OfferHandler, OFFERS, Offers } from './hooks/offers';
export {
  AccountDataDto,
  allOf,
  DataExportDto,
  type Eraser,
  Exported,
  EXPORTED,
  EXPORTED_ONCE,
  ExportedOnce,
  type ExportRequest,
  PERSONAL_DATA,
  PersonalData,
  TABLE_CLAIMS,
  type TableClaims,
} from './hooks/personal-data';
export type { RetentionPart } from './hooks/retention';
export {
  ACCESS,
  Access,
  type AccessLevel,
  APP_TOKEN_ID,
  assertAccess,
  bearerToken,
  type Caller,
  type CallerRequest,
  CurrentCaller,
  IDENTITY,
  isApp,
  isIdentityOnly,
  levelOn,
  mayOnlyRead,
  PERSONAL,
  type Scope,
  WHILE_BANNED,
  WHILE_MANAGED,
  WHILE_CLOSED,
} from './http/access';
export { addressOf, proxiesBefore } from './http/address';
export { Authenticator, isTokenRefusal } from './http/authenticator';
export { COMPRESSED_AT_ONCE } from './http/compression';
export { type DownloadKind, Downloads, exportKind, EXPORTS_BY_ADDRESS, SLOWEST } from './http/downloads';
export { FileOr } from './http/file-body';
export { type Language, languageOf, TEXTS } from './languages/languages';
export type { OwnFormat } from './http/own-format';
export { problemHeaders } from './http/problem.filter';
export { refuseRequest } from './http/raw-problems';
export { Route, type RouteOptions } from './http/route';
export { applyConventions, newHttpAdapter } from './http/server';
export { clientSignal, ClientSignal, dropIfSlower } from './http/streaming';
export { hasCheckDigits, newCheckedId, newId } from './ids';
export { InfraModule } from './infra.module';
export { diskSpace } from './ops/disk';
export { Logger } from './ops/logger';
export { Metrics } from './ops/metrics';
export { Admission } from './overload/admission';
export { type Capacity, Limits, type Rate, SIZES } from './overload/limits';
export { Pacer } from './overload/pacer';
export { ReconnectStorms } from './overload/reconnect-storms';
export { RouteQueues } from './overload/route-queues';
export { StallMeter } from './overload/stall-meter';
export { backUp } from './backup/back-up';
export { type BackupHeader, checkBackup, draftOf, rowCount } from './backup/file';
export { assertRestorable, restore } from './backup/restore';
export { packageFile, VERSION } from './package-files';
export { Database, isUniqueViolation } from './postgres/database';
export { migrate, migrationNames, pendingMigrations } from './postgres/migrate';
export { isDatabaseOutage } from './postgres/outage';
export type { Transaction } from './postgres/queries';
export {
  type Authorization,
  type CaseRow,
  type Credential,
  type InvitationRow,
  type LobbyRow,
  type PairingRow,
  Prisma,
  type ProviderRow,
  type Rating,
  type ReportRow,
  type SanctionRow,
  type StatsBlock,
  type TicketRow,
  type TournamentRow,
  type UserRow,
  type WebhookDeliveryRow,
  type WebhookRow,
} from './postgres/row-types';
export { among, sql, type Sql } from './postgres/sql';
export { freeStripe } from './postgres/stripes';
export { columnsIn, columnsOf, insertInto, update } from './postgres/statements';
export { outsideTransaction } from './postgres/transaction-context';
export { PUBLIC_USER, publicUser } from './postgres/users';
export { Problem } from './problem';
export { DELETED_NAMES, DeletedUsers } from './redis/deleted-users';
export { isRefusal, RedisFailure, successes } from './redis/failure';
export { releaseJobLock, tryJobLock } from './redis/job-lock';
export { redisFull } from './redis/memory';
export { Partitions } from './redis/partitions';
export { Redis } from './redis/redis';
export { namedScript, replicated, script } from './redis/script';
export { settingHints, withSettingFiles } from './settings/environment';
export { Config, loadSettings, SettingError, type Settings } from './settings/settings';
export { newShortCode, tidyShortCode } from './short-codes';
export { BackgroundJobs, Every, type Job } from './work/background-jobs';
export { BatchLoader } from './work/batch-loader';
export { Busy } from './work/busy';
export { Purge, Purger } from './work/purger';
export { OnWork, type RunningWork, WorkQueue } from './work/queue';
export { beginPiece } from './work/rest';
export { addWork, removeWork } from './work/rows';
export { Semaphore } from './work/semaphore';
export { SingleFlight } from './work/single-flight';
export { ABANDONED, onAbort } from './work/signals';
export { TimeSlices } from './work/time-slices';
export { Turns } from './work/turns';
