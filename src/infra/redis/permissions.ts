import type { Logger } from '../ops/logger';
import type { Config } from '../settings/settings';
import { isRefusal, reasonOf } from './failure';
import { script } from './script';
import type { Shard } from './topology';

interface Need {
  /** A key or channel without the prefix, or null for commands that take neither. */
  on: string | null;
  channel?: true;
  /** Each with arguments that Redis would accept after the key. */
  commands: readonly string[];
  /** What is lost if the ACL forbids these commands. If this is not set, the node refuses to start without them. */
  otherwise?: string;
}

/** All that a node asks of Redis, in scripts too. test/e2e/redis/acl.spec.ts holds the code to this list. */
const NEEDS: readonly Need[] = [
  { on: null, commands: ['EVAL return 0', 'EVALSHA sha 0', 'TIME'] },
  { on: 'match:*', commands: ['EXISTS', 'XADD * e 1', 'XLEN', 'XRANGE - +', 'PEXPIRE 1'] },
  { on: 'owners', commands: ['HGET f', 'HSET f 1', 'HDEL f', 'HSCAN 0'] },
  { on: 'nodes', commands: ['HGET f', 'HGETALL', 'HSET f 1', 'HDEL f', 'EXPIRE 1'] },
  { on: 'pulse', commands: ['HMGET f', 'HSET f 1', 'EXPIRE 1'] },
  { on: 'unarchived', commands: ['ZADD 1 m', 'ZRANGEBYSCORE 0 1', 'ZREM m'] },
  { on: 'turn:*', commands: ['SET 1'] },
  { on: 'broadcast', channel: true, commands: ['PUBLISH m', 'SUBSCRIBE'] },
  { on: 'node:*', channel: true, commands: ['PUBLISH m', 'SUBSCRIBE'] },
  { on: 'user:*', channel: true, commands: ['PUBLISH m', 'SUBSCRIBE', 'UNSUBSCRIBE'] },
  { on: 'turn:*', commands: ['DEL'], otherwise: 'queues are matched more slowly' },
  { on: null, commands: ['INFO memory'], otherwise: 'new matches start until Redis is completely full' },
  { on: null, commands: ['PING'], otherwise: 'the check of the link for subscriptions fails' },
  { on: 'unarchived', commands: ['ZCARD'], otherwise: 'the metric archive_backlog has no value' },
  {
    on: 'token:*',
    commands: ['GET', 'SET 1', 'PEXPIRE 1'],
    otherwise: 'every token is looked up in PostgreSQL',
  },
  {
    on: 'deleted:*',
    commands: ['GET', 'SET 1'],
    otherwise: "a deleted user's name cannot be hidden in running matches",
  },
  {
    on: 'online:*',
    commands: ['HGET f', 'HMGET f', 'HSET f 1', 'HDEL f', 'DEL', 'EXPIRE 1'],
    otherwise: 'users on other nodes seem to be offline',
  },
  {
    on: 'attempts:*',
    commands: ['SET 1', 'INCRBY 1', 'PTTL', 'EXPIRE 1', 'DEL'],
    otherwise: 'each node counts password attempts by itself',
  },
];

/** Each needs a lifetime in docs/operators/lifetimes.md. */
export const KEY_PATTERNS = new Set(NEEDS.flatMap(({ on, channel }) => (on === null || channel ? [] : on)));

const CLUSTER_NEEDS: readonly Need[] = [
  { on: null, commands: ['CLUSTER SLOTS', 'ASKING'] },
  { on: '*', channel: true, commands: ['SPUBLISH m', 'SSUBSCRIBE', 'SUNSUBSCRIBE'] },
];

const REPLICA_NEEDS: readonly Need[] = [{ on: null, commands: ['WAIT 0 0'] }];

type Deployment = Pick<Config, 'redisPrefix'> & Partial<Pick<Config, 'redisCluster' | 'redisReplicas'>>;

function needsOf({ redisCluster, redisReplicas }: Deployment): Need[] {
  return [...NEEDS, ...(redisCluster ? CLUSTER_NEEDS : []), ...(redisReplicas ? REPLICA_NEEDS : [])];
}

/** What stands for the `*` in a check, so that an ACL with narrower patterns than those above passes too. */
const EXAMPLES: Readonly<Record<string, string>> = {
  'match:*': '{mat_0}:log',
  'node:*': 'node_0',
  'turn:*': 'matcher',
};

/** The rules of `ACL SETUSER` that give a user all that a node needs, and no more. */
export function aclRules(deployment: Deployment): string {
  const prefix = deployment.redisPrefix;
  const names = needsOf(deployment).flatMap(({ commands }) =>
    commands.map((one) => one.replace('CLUSTER ', 'CLUSTER|').replace(/ .*/, '').toLowerCase()),
  );
  // The client sends SELECT for a database number in the URL, and fails to connect if that is refused.
  const commands = [...new Set(['select', ...names])].sort();
  return [`~${prefix}:*`, `&${prefix}:*`, ...commands.map((command) => `+${command}`)].join(' ');
}

/** Says for each call whether the user may make it, without making it. It needs no ACL command. */
const ARE_ALLOWED = script(`
local allowed = {}
for i, call in ipairs(cjson.decode(ARGV[1])) do
  local known, answer = pcall(redis.acl_check_cmd, unpack(call))
  -- A command that the server cannot check is assumed to be allowed.
  allowed[i] = (answer or not known) and 1 or 0
end
return allowed`);

export function areAllowed(primary: Shard, calls: readonly string[][]): Promise<number[]> {
  return primary.send(['EVAL', ARE_ALLOWED.source, '1', primary.key, JSON.stringify(calls)]);
}

async function lacking(primary: Shard, prefix: string, { on, channel, commands }: Need): Promise<string[]> {
  const target = on === null ? [] : [`${prefix}:${on}`];
  const example = target.map((name) => name.replace('*', EXAMPLES[on ?? ''] ?? '0'));
  const calls = commands
    .map((one) => one.split(' '))
    .map(([name = '', ...args]) => [name, ...example, ...args]);
  // EVAL is allowed, or this script would not run. So if EVAL is refused for a key, the key is at fault.
  const keyCheck = ['EVAL', 'return', ...(channel || on === null ? ['0'] : ['1', ...example])];
  const [hasKey, ...allowed] = await areAllowed(primary, [keyCheck, ...calls]);
  if (!hasKey) return [`the key pattern ${target.join()}`];
  const refused = calls.filter((_, index) => !allowed[index]).map(([name]) => name);
  return refused.map((name) => (channel ? `${name} on the channel ${target.join()}` : `the command ${name}`));
}

/** Throws an error that names all that the user's ACL lacks, or warns if a node can do without it. */
export async function checkPermissions(
  primary: Shard,
  deployment: Deployment,
  logger: Logger,
): Promise<void> {
  const prefix = deployment.redisPrefix;
  const remedy = `Give it: ${aclRules(deployment)}`;
  const gaps = await Promise.all(
    needsOf(deployment).map(async (need) => ({ ...need, lacks: await lacking(primary, prefix, need) })),
  ).catch((error: Error) => {
    if (!isRefusal(error, 'NOPERM')) throw error;
    const lacks = /access .*key/.test(reasonOf(error)) ? `the key pattern ${prefix}:*` : 'the command EVAL';
    throw new Error(`its user lacks ${lacks}. ${remedy}`);
  });
  if (gaps.some(({ lacks, otherwise }) => lacks.length > 0 && !otherwise)) {
    throw new Error(
      `its user lacks ${[...new Set(gaps.flatMap(({ lacks }) => lacks))].join(', ')}. ${remedy}`,
    );
  }
  for (const { lacks, otherwise } of gaps) {
    if (lacks.length > 0) logger.warn(`Redis's user lacks ${lacks.join(', ')}, so ${otherwise}.`);
  }
}
