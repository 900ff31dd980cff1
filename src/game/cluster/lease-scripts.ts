import { script } from '../../platform/redis/script';
import { LUA_NOW } from '../store/keys';

/** Every script here has the hash of nodes as its first key. */
const PRELUDE = `${LUA_NOW}
local function expiry(node)
  return tonumber(string.match(redis.call('HGET', KEYS[1], node) or '0', '^%d+'))
end`;

/**
 * KEYS: nodes, pulse. ARGV: node, the lease's length, its load, the time of its last acknowledged renewal.
 * A Redis that lacks that renewal has lost writes, and this is noted for whoever claims a match.
 */
export const RENEW = script(`${PRELUDE}
local before, acked = expiry(ARGV[1]), tonumber(ARGV[4])
local pulse = redis.call('HMGET', KEYS[2], 'last', 'lost')
local last, lost = tonumber(pulse[1] or 0), tonumber(pulse[2] or 0)
local rewound = last < acked or (before > 0 and before < acked + ARGV[2])
if rewound and acked > lost then redis.call('HSET', KEYS[2], 'lost', ARGV[4]) end
redis.call('HSET', KEYS[2], 'last', string.format('%d', math.max(last, now)))
redis.call('HSET', KEYS[1], ARGV[1], string.format('%d %s', now + ARGV[2], ARGV[3]))
redis.call('EXPIRE', KEYS[1], 86400)
redis.call('EXPIRE', KEYS[2], 86400)
return {(before > now and not rewound) and 1 or 0, now, redis.call('HGETALL', KEYS[1])}`);

/**
 * KEYS: nodes, pulse, owners. ARGV: match, node, a random token, whether a truce holds, whether the node knows
 * how long the log was. Returns nothing if the match is not running, and only the owner if the claim fails.
 * Otherwise also the new fence, the token before, and whether the log is suspect: claimed before a loss of
 * writes, with nobody to say that it is whole. A token ends in the time of its claim, which a suspect one inherits.
 */
export const CLAIM = script(`${PRELUDE}
local before = redis.call('HGET', KEYS[3], ARGV[1])
if not before then return {} end
local owner, token = string.match(before, '^(%S+) (%S+)$')
if owner ~= ARGV[2] and (expiry(owner) > now or ARGV[4] == 'true') then return {owner} end
if expiry(ARGV[2]) <= now then return {owner} end
local claimedAt = tonumber(string.match(token, '@(%d+)$') or now)
local vouched = owner == ARGV[2] and ARGV[5] == 'true'
local suspect = not vouched and claimedAt <= tonumber(redis.call('HGET', KEYS[2], 'lost') or 0)
local fence = string.format('%s %s@%d', ARGV[2], ARGV[3], suspect and claimedAt or now)
redis.call('HSET', KEYS[3], ARGV[1], fence)
return {ARGV[2], fence, token, tostring(suspect)}`);

/** KEYS: nodes. ARGV: the nodes to forget. One that has come back in the meantime keeps its lease. */
export const FORGET = script(`${PRELUDE}
for _, node in ipairs(ARGV) do
  if expiry(node) <= now then redis.call('HDEL', KEYS[1], node) end
end`);
