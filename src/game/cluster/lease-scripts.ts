import { script } from '../../platform/redis/script';
import { LUA_NOW } from '../store/keys';

/** Every script here has the hash of nodes as its first key. */
const PRELUDE = `${LUA_NOW}
local function expiry(node)
  return tonumber(string.match(redis.call('HGET', KEYS[1], node) or '0', '^%d+'))
end`;

/**
 * KEYS: nodes, pulse. ARGV: node, the lease's length, its load, the time of its last acknowledged renewal.
 * Two things are noted for whoever claims a match: that Redis lacks that renewal, and so has lost writes;
 * and that a new node has found no other one renewing.
 */
export const RENEW = script(`${PRELUDE}
local before, acked = expiry(ARGV[1]), tonumber(ARGV[4])
local pulse = redis.call('HMGET', KEYS[2], 'last', 'lost')
local last, lost = tonumber(pulse[1] or 0), tonumber(pulse[2] or 0)
local rewound = last < acked or (before > 0 and before < acked + ARGV[2])
if rewound and acked > lost then redis.call('HSET', KEYS[2], 'lost', ARGV[4]) end
if acked == 0 and last < now - 1000 then redis.call('HSET', KEYS[2], 'alone', string.format('%d', now)) end
redis.call('HSET', KEYS[2], 'last', string.format('%d', math.max(last, now)))
redis.call('HSET', KEYS[1], ARGV[1], string.format('%d %s', now + ARGV[2], ARGV[3]))
redis.call('EXPIRE', KEYS[1], 86400)
redis.call('EXPIRE', KEYS[2], 86400)
return {(before > now and not rewound) and 1 or 0, now, redis.call('HGETALL', KEYS[1])}`);

/**
 * KEYS: nodes, pulse, owners. ARGV: match, node, a random token, whether a truce holds, whether the node knows
 * how long the log was. Returns nothing if the match is not running, and only the owner if the claim fails.
 * Otherwise also the new fence, the token before, and the log's `Standing`. A token ends in the time of its
 * claim. That of a suspect log keeps the old time, so that the next claim finds it suspect too.
 */
export const CLAIM = script(`${PRELUDE}
local before = redis.call('HGET', KEYS[3], ARGV[1])
if not before then return {} end
local owner, token = string.match(before, '^(%S+) (%S+)$')
if owner ~= ARGV[2] and (expiry(owner) > now or ARGV[4] == 'true') then return {owner} end
if expiry(ARGV[2]) <= now then return {owner} end
local claimedAt = tonumber(string.match(token, '@(%d+)$') or now)
local pulse = redis.call('HMGET', KEYS[2], 'lost', 'alone')
local standing = 'whole'
if owner ~= ARGV[2] or ARGV[5] ~= 'true' then
  if claimedAt <= tonumber(pulse[1] or 0) then standing = 'suspect'
  elseif claimedAt < tonumber(pulse[2] or 0) and expiry(owner) > 0 then standing = 'unwitnessed' end
end
local fence = string.format('%s %s@%d', ARGV[2], ARGV[3], standing == 'suspect' and claimedAt or now)
redis.call('HSET', KEYS[3], ARGV[1], fence)
return {ARGV[2], fence, token, standing}`);

/** KEYS: nodes. ARGV: the nodes to forget. One that has come back in the meantime keeps its lease. */
export const FORGET = script(`${PRELUDE}
for _, node in ipairs(ARGV) do
  if expiry(node) <= now then redis.call('HDEL', KEYS[1], node) end
end`);
