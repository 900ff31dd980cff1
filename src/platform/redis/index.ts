export { isRefusal, RedisFailure } from './connection';
export { releaseJobLock, tryJobLock } from './job-lock';
export { redisFull } from './memory';
export { Redis } from './redis';
export { namedScript, script } from './script';
