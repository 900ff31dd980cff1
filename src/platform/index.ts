export { BackgroundJobs, type Job } from './background-jobs';
export {
  ACCESS,
  type AccessLevel,
  assertAccess,
  bearerToken,
  type Caller,
  type CallerRequest,
  CurrentCaller,
  type Scope,
} from './http/access';
export { addressOf } from './http/address';
export { bodyOf } from './http/compression';
export { CURSOR_PARTS } from './http/cursor-parts';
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
} from './http/fields';
export {
  DEFAULT_PAGE_SIZE,
  type Page,
  pageOf,
  PageQuery,
  readCursor,
  toPage,
  writeCursor,
} from './http/page';
export { ActivityDto } from './http/problem.dto';
export { Route, type RouteOptions } from './http/route';
export { applyConventions, newHttpAdapter } from './http/server';
export { holdExportPlace, streamFailure } from './http/streaming';
export { UserDto } from './http/user.dto';
export { NoFields, quickValidator } from './http/validate';
export { newId } from './ids';
export { Limits, SIZES } from './limits';
export { Logger } from './logger';
export { Metrics } from './ops/metrics';
export { PlatformModule } from './platform.module';
export { Database, isUniqueViolation, type Transaction } from './prisma/database';
export { migrate } from './prisma/migrate';
export { isDatabaseOutage } from './prisma/outage';
export {
  type Credential,
  type LobbyRow,
  Prisma,
  type Rating,
  type TicketRow,
  type UserRow,
} from './prisma/row-types';
export { PUBLIC_USER, publicUser } from './prisma/users';
export { Problem } from './problem';
export { RedisFailure } from './redis/connection';
export { releaseJobLock, tryJobLock } from './redis/job-lock';
export { Redis } from './redis/redis';
export { namedScript, script } from './redis/script';
export { Semaphore } from './semaphore';
export { Config, loadSettings, SettingError, type Settings } from './settings';
