import { isIP } from 'node:net';
import { redisUrlsOf } from '../redis/addresses';
import { parseRetentionPeriod } from './retention-period';

export class SettingError extends Error {}

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'silent'] as const;

export interface Settings {
  port: number;
  host: string;
  /** Where users reach the server, with no slash at the end. */
  publicUrl: string | undefined;
  serverName: string;
  /** `closed` shows nothing without a token. */
  access: 'open' | 'closed';
  /** Whether anybody may sign in as a new guest. */
  guests: boolean;
  /** Whether anybody may make an account. */
  registration: boolean;
  dataDir: string | undefined;
  databaseUrl: string | undefined;
  redisUrl: string | undefined;
  redisPrefix: string;
  /** With this or `redisSentinel`, `redisUrl` is a list. */
  redisCluster: boolean;
  /** The name under which the sentinels know the primary. */
  redisSentinel: string | undefined;
  redisSentinelPassword: string | undefined;
  /** How many replicas must hold an event before a client sees it. */
  redisReplicas: number;
  rateLimits: boolean;
  /** Whether an overloaded node refuses new work. */
  loadShedding: boolean;
  /** How many proxies stand in front, each adding to X-Forwarded-For. `loopback` is one, if the peer is on loopback. */
  trustProxy: number | 'loopback';
  /** The header, in lower case, in which the proxy gives a socket's TCP round trip. */
  proxyRttHeader: string | undefined;
  slapCapMs: number;
  /** Whether webhooks may be delivered to loopback and private addresses. */
  webhookAllowPrivate: boolean;
  /** How long an ended match is kept. Null for ever. */
  retainMatchesMs: number | null;
  logLevel: (typeof LOG_LEVELS)[number];
  logFormat: 'json' | 'pretty';
}

/** The settings once both stores have an address. Also the token to inject them by. */
export abstract class Config {
  abstract readonly port: number;
  abstract readonly host: string;
  abstract readonly publicUrl: string | undefined;
  abstract readonly serverName: string;
  abstract readonly access: Settings['access'];
  abstract readonly guests: boolean;
  abstract readonly registration: boolean;
  /** The folder of the embedded servers, if this node runs any. */
  abstract readonly embeddedDir?: string;
  abstract readonly databaseUrl: string;
  abstract readonly redisUrl: string;
  abstract readonly redisPrefix: string;
  abstract readonly redisCluster: boolean;
  abstract readonly redisSentinel: string | undefined;
  abstract readonly redisSentinelPassword: string | undefined;
  abstract readonly redisReplicas: number;
  abstract readonly rateLimits: boolean;
  abstract readonly loadShedding: boolean;
  abstract readonly trustProxy: Settings['trustProxy'];
  abstract readonly proxyRttHeader: string | undefined;
  abstract readonly slapCapMs: number;
  abstract readonly webhookAllowPrivate: boolean;
  abstract readonly retainMatchesMs: number | null;
  abstract readonly logLevel: Settings['logLevel'];
  abstract readonly logFormat: Settings['logFormat'];
}

type Env = Readonly<Record<string, string | undefined>>;

function text(env: Env, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function refuse(name: string, accepts: string, value: string): never {
  throw new SettingError(`${name} must be ${accepts}, not ${JSON.stringify(value)}.`);
}

function whole(env: Env, name: string, max: number): number | undefined {
  const value = text(env, name);
  if (value === undefined) return undefined;
  if (!/^\d+$/.test(value) || Number(value) > max) refuse(name, `a whole number from 0 to ${max}`, value);
  return Number(value);
}

function choice<Value extends string>(env: Env, name: string, values: readonly Value[]): Value | undefined {
  const value = text(env, name);
  if (value === undefined) return undefined;
  return (
    values.find((one) => one === value.toLowerCase()) ?? refuse(name, `one of ${values.join(', ')}`, value)
  );
}

function word(env: Env, name: string, accepts: string, test: (value: string) => boolean): string | undefined {
  const value = text(env, name);
  return value === undefined || test(value) ? value : refuse(name, accepts, value);
}

function url(env: Env, name: string, schemes: readonly string[]): string | undefined {
  const value = text(env, name);
  if (value === undefined) return undefined;
  if (URL.canParse(value) && schemes.includes(new URL(value).protocol.slice(0, -1))) return value;
  // The value may hold a password, so it is not repeated.
  throw new SettingError(`${name} must be a URL that starts with ${schemes.join(':// or ')}://.`);
}

/** Prisma's users write `?schema=`, which `pg` ignores: any other schema would silently become `public`. */
function databaseUrl(env: Env): string | undefined {
  const value = url(env, 'DATABASE_URL', ['postgresql', 'postgres']);
  const schema = value && new URL(value).searchParams.get('schema');
  return schema && schema !== 'public' ? refuse("DATABASE_URL's schema", 'public', schema) : value;
}

function publicUrl(env: Env): string | undefined {
  const value = url(env, 'PUBLIC_URL', ['https', 'http']);
  if (value === undefined) return undefined;
  const { href, origin, pathname } = new URL(value);
  if (href !== origin + pathname) throw new SettingError('PUBLIC_URL must have no user, query or fragment.');
  return href.replace(/\/+$/, '');
}

type RedisServers = Pick<Settings, Exclude<Extract<keyof Settings, `redis${string}`>, 'redisPrefix'>>;

function redisList(env: Env, neededBy: string): string {
  const value = text(env, 'REDIS_URL') ?? '';
  try {
    if (redisUrlsOf(value).every(({ protocol, host }) => /^rediss?:$/.test(protocol) && host)) return value;
  } catch {
    // The message below says what is expected, and does not repeat a password.
  }
  throw new SettingError(
    `With ${neededBy}, REDIS_URL must list servers, as in redis://:password@one:6379,two:6379. Write a comma in the password as %2C.`,
  );
}

function redisServers(env: Env): RedisServers {
  const redisCluster = choice(env, 'REDIS_CLUSTER', ['on', 'off']) === 'on';
  const redisSentinel = text(env, 'REDIS_SENTINEL');
  if (redisCluster && redisSentinel) throw new SettingError('Set REDIS_CLUSTER or REDIS_SENTINEL, not both.');
  const isList = redisCluster || redisSentinel !== undefined;
  if (!isList && /,[^@]*$/.test(text(env, 'REDIS_URL') ?? ''))
    throw new SettingError('REDIS_URL lists several servers, so set REDIS_CLUSTER=on or REDIS_SENTINEL.');
  const redisUrl = isList
    ? redisList(env, redisCluster ? 'REDIS_CLUSTER' : 'REDIS_SENTINEL')
    : url(env, 'REDIS_URL', ['redis', 'rediss']);
  if (redisCluster && !/^\/?0*$/.test(redisUrlsOf(redisUrl ?? '')[0].pathname)) {
    throw new SettingError(
      'A Redis Cluster has only database 0, so nothing may follow the hosts in REDIS_URL. Keep deployments apart with REDIS_PREFIX.',
    );
  }
  const redisReplicas = whole(env, 'REDIS_REPLICAS', 10) ?? (isList ? 1 : 0);
  if (redisReplicas > 0 && !redisUrl)
    throw new SettingError('REDIS_REPLICAS needs REDIS_URL: the embedded Redis has no replica.');
  const redisSentinelPassword = text(env, 'REDIS_SENTINEL_PASSWORD');
  return { redisUrl, redisCluster, redisSentinel, redisSentinelPassword, redisReplicas };
}

function whoMayEnter(env: Env): Pick<Settings, 'access' | 'guests' | 'registration'> {
  const access = choice(env, 'ACCESS', ['open', 'closed']) ?? 'open';
  const isOn = (name: string): boolean =>
    (choice(env, name, ['on', 'off']) ?? (access === 'open' ? 'on' : 'off')) === 'on';
  return { access, guests: isOn('GUESTS'), registration: isOn('REGISTRATION') };
}

function retentionPeriod(env: Env, name: string): number | null {
  const value = text(env, name) ?? 'forever';
  const period = parseRetentionPeriod(value);
  return period === null || typeof period === 'number' ? period : refuse(name, period.mustBe, value);
}

export function loadSettings(env: Env): Settings {
  const isHost = (value: string): boolean => isIP(value) !== 0 || /^[\w.-]+$/.test(value);
  const isPrefix = (value: string): boolean => /^[\w.-]{1,40}$/.test(value);
  const isHeader = (value: string): boolean => /^[\w-]+$/.test(value);
  const isName = (value: string): boolean => /^\P{Cc}{1,60}$/u.test(value);
  const rateLimits = choice(env, 'RATE_LIMITS', ['on', 'off']) ?? 'on';
  return {
    port: whole(env, 'PORT', 65_535) ?? 3000,
    host: word(env, 'HOST', 'an IP address or a host name', isHost) ?? '127.0.0.1',
    publicUrl: publicUrl(env),
    serverName: word(env, 'SERVER_NAME', 'one line of up to 60 characters', isName) ?? 'Rottesmell',
    ...whoMayEnter(env),
    dataDir: text(env, 'DATA_DIR'),
    databaseUrl: databaseUrl(env),
    ...redisServers(env),
    redisPrefix:
      word(env, 'REDIS_PREFIX', 'up to 40 letters, digits, dots and dashes', isPrefix) ?? 'rottesmell',
    rateLimits: rateLimits === 'on',
    loadShedding: (choice(env, 'LOAD_SHEDDING', ['on', 'off']) ?? rateLimits) === 'on',
    trustProxy: whole(env, 'TRUST_PROXY', 10) ?? 'loopback',
    proxyRttHeader: word(
      env,
      'PROXY_RTT_HEADER',
      "a header's name, such as x-tcp-rtt",
      isHeader,
    )?.toLowerCase(),
    slapCapMs: whole(env, 'SLAP_CAP_MS', 1_000) ?? 250,
    webhookAllowPrivate: choice(env, 'WEBHOOK_ALLOW_PRIVATE', ['on', 'off']) === 'on',
    retainMatchesMs: retentionPeriod(env, 'RETAIN_MATCHES'),
    logLevel: choice(env, 'LOG_LEVEL', LOG_LEVELS) ?? 'info',
    logFormat: choice(env, 'LOG_FORMAT', ['json', 'pretty']) ?? (process.stdout.isTTY ? 'pretty' : 'json'),
  };
}
