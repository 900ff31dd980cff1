import { namedScript, replicated, script } from '../../infra';

export type LogKey = 'log' | 'owners' | 'unarchived';
const LOG_KEYS: readonly LogKey[] = ['log', 'owners', 'unarchived'];

export const CREATE = replicated(
  namedScript<LogKey, { matchId: string; setup: string; owner: string }, null>(
    LOG_KEYS,
    `
if redis.call('EXISTS', keys.log) == 1 then return end
redis.call('XADD', keys.log, '0-1', 'e', args.setup)
redis.call('HSET', keys.owners, args.matchId, args.owner)`,
    'writeUnlessFull',
  ),
);

export const CREATE_ENDED = replicated(
  namedScript<LogKey, { matchId: string; setup: string; ending: string }, boolean>(
    LOG_KEYS,
    `
if redis.call('EXISTS', keys.log) == 1 then return false end
redis.call('XADD', keys.log, '0-1', 'e', args.setup)
redis.call('XADD', keys.log, '1-2', 'e', args.ending)
redis.call('HDEL', keys.owners, args.matchId)
redis.call('ZADD', keys.unarchived, now, args.matchId)
return true`,
  ),
);

export const CLAIM_UNARCHIVED = namedScript<
  'unarchived',
  { limit: number; retryMs: number },
  string[] | null
>(
  ['unarchived'],
  `
local ids = redis.call('ZRANGEBYSCORE', keys.unarchived, '-inf', now, 'LIMIT', 0, args.limit)
for _, id in ipairs(ids) do redis.call('ZADD', keys.unarchived, now + args.retryMs, id) end
if #ids > 0 then return ids end`,
);

/**
 * `empty` frees the entries at once, but leaves the key until it expires: a node that has just seen the match
 * unarchived in PostgreSQL would take a missing key for a lost log. It trims with XADD, which every ACL allows.
 */
export const MARK_ARCHIVED = namedScript<LogKey, { matchId: string; keepMs: number; empty: boolean }, null>(
  LOG_KEYS,
  `
if args.empty then redis.call('XADD', keys.log, 'NOMKSTREAM', 'MAXLEN', 0, '*', 'e', '') end
redis.call('PEXPIRE', keys.log, args.keepMs)
redis.call('HDEL', keys.owners, args.matchId)
redis.call('ZREM', keys.unarchived, args.matchId)`,
);

/** A page's last id, and its entries as one JSON list. Decoding each entry's reply costs a node far more. */
const PAGE = `
local entries = redis.call('XRANGE', KEYS[1], ARGV[1], '+', 'COUNT', ARGV[2])
if #entries == 0 then return false end
local values = {}
for i, entry in ipairs(entries) do values[i] = entry[2][2] end
return {entries[#entries][1], '[' .. table.concat(values, ',') .. ']'}`;

export const READ_PAGE = script(PAGE, 'read');

/**
 * The log's last entry may not have reached a replica yet. This script writes something, so that its answer waits
 * for the replicas.
 */
export const READ_REPLICATED_PAGE = replicated(script(`redis.call('HSET', KEYS[2], 'read', 1)${PAGE}`));

export const MISSING = script(
  `
local missing = {}
for i, key in ipairs(KEYS) do
  if redis.call('EXISTS', key) == 0 then missing[#missing + 1] = ARGV[i] end
end
return missing`,
  'read',
);
