export { RedisFailure } from './connection';
export { releaseJobLock, tryJobLock } from './job-lock';
export { Redis } from './redis';
export { namedScript, script } from './script';
