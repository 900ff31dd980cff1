import { namedScript, replicated } from '../../infra';

const LEASE_EXPIRY = `
local function leaseExpiry(nodeId)
  return tonumber(string.match(redis.call('HGET', keys.nodes, nodeId) or '0', '^%d+'))
end`;

/** What the other nodes know of a node when they place a match. */
export interface NodeLoad {
  matchCount: number;
  overloaded: boolean;
}

interface RenewArgs extends NodeLoad {
  nodeId: string;
  leaseMs: number;
  dataVersion: string;
  /** Redis's time at the node's last acknowledged renewal; 0 before the first. */
  renewedAt: number;
  listNodes: boolean;
}

export interface RenewReply {
  /** Whether the lease was still running, and Redis has lost no writes. */
  kept: boolean;
  now: number;
  /** With `listNodes`, the hash of nodes: each id followed by its value. */
  nodes: string[] | false;
}

/**
 * Renews a node's lease. It also records two things for `CLAIM`: that Redis lacks the node's last renewal, and
 * so has lost writes; and that a new node has found no other one renewing.
 */
export const RENEW = replicated(
  namedScript<'nodes' | 'heartbeats', RenewArgs, RenewReply>(
    ['nodes', 'heartbeats'],
    `${LEASE_EXPIRY}
local expiry = leaseExpiry(args.nodeId)
local times = redis.call('HMGET', keys.heartbeats, 'last', 'lost')
local lastRenewal, lastLoss = tonumber(times[1] or 0), tonumber(times[2] or 0)
local rewound = lastRenewal < args.renewedAt or (expiry > 0 and expiry < args.renewedAt + args.leaseMs)
if rewound and args.renewedAt > lastLoss then
  redis.call('HSET', keys.heartbeats, 'lost', string.format('%d', args.renewedAt))
end
if args.renewedAt == 0 and lastRenewal < now - 1000 then
  redis.call('HSET', keys.heartbeats, 'alone', string.format('%d', now))
end
redis.call('HSET', keys.heartbeats, 'last', string.format('%d', math.max(lastRenewal, now)))
redis.call('HSET', keys.nodes, args.nodeId,
  string.format('%d %d %s %d', now + args.leaseMs, args.matchCount, args.dataVersion, args.overloaded and 1 or 0))
redis.call('EXPIRE', keys.nodes, 86400)
redis.call('EXPIRE', keys.heartbeats, 86400)
return {kept = expiry > now and not rewound, now = now, nodes = args.listNodes and redis.call('HGETALL', keys.nodes)}`,
  ),
);

/**
 * Whether a claimed log can be trusted. `suspect`: Redis has lost writes since the match was last claimed.
 * `unverifiable`: its owner died together with every other node, so no node would have noticed a loss.
 */
export type LogIntegrity = 'intact' | 'suspect' | 'unverifiable';

export type Claim =
  /** `onlyEntry` is the log, if it has just begun. That spares a new match a read. */
  | { outcome: 'claimed'; fence: string; tokenBefore: string; integrity: LogIntegrity; onlyEntry?: string }
  | { outcome: 'refused'; owner: string }
  | { outcome: 'not_running' };

interface ClaimArgs {
  matchId: string;
  nodeId: string;
  token: string;
  /** True just after an outage: other nodes' matches are not taken, even if their leases have lapsed. */
  inGracePeriod: boolean;
  /** Whether the node ran the match itself and remembers its log's length, and so would notice a loss. */
  knowsLength: boolean;
}

/**
 * Makes a node the owner of a match, unless a live node owns it. A token ends in the time of its claim.
 * The token of a suspect log keeps the old time, so that the next claim finds the log suspect too.
 */
export const CLAIM = replicated(
  namedScript<'nodes' | 'heartbeats' | 'owners' | 'log', ClaimArgs, Claim>(
    ['nodes', 'heartbeats', 'owners', 'log'],
    `${LEASE_EXPIRY}
local entry = redis.call('HGET', keys.owners, args.matchId)
if not entry then return {outcome = 'not_running'} end
-- Release 0.2.0 wrote a third word, which is dropped.
local owner, tokenBefore = string.match(entry, '^(%S+) (%S+)')
local isOwn = owner == args.nodeId
if leaseExpiry(args.nodeId) <= now or (not isOwn and (leaseExpiry(owner) > now or args.inGracePeriod)) then
  return {outcome = 'refused', owner = owner}
end

local claimedAt = tonumber(string.match(tokenBefore, '@(%d+)$') or now)
local times = redis.call('HMGET', keys.heartbeats, 'lost', 'alone')
local integrity = 'intact'
if not (isOwn and args.knowsLength) then
  if claimedAt <= tonumber(times[1] or 0) then integrity = 'suspect'
  elseif claimedAt < tonumber(times[2] or 0) and leaseExpiry(owner) > 0 then integrity = 'unverifiable' end
end
local fence = string.format('%s %s@%d', args.nodeId, args.token, integrity == 'suspect' and claimedAt or now)
redis.call('HSET', keys.owners, args.matchId, fence)
local onlyEntry = redis.call('XLEN', keys.log) == 1 and redis.call('XRANGE', keys.log, '-', '+')[1][2][2] or nil
return {outcome = 'claimed', fence = fence, tokenBefore = tokenBefore, integrity = integrity, onlyEntry = onlyEntry}`,
  ),
);

/** Removes lapsed nodes from the hash. One that has come back in the meantime keeps its lease. */
export const FORGET = namedScript<'nodes', { nodeIds: readonly string[] }, null>(
  ['nodes'],
  `${LEASE_EXPIRY}
for _, nodeId in ipairs(args.nodeIds) do
  if leaseExpiry(nodeId) <= now then redis.call('HDEL', keys.nodes, nodeId) end
end`,
);

/** Ends another node's lease early, unless it has been renewed since it had only `leftMs` to run. */
export const END_LEASE = namedScript<'nodes', { nodeId: string; leftMs: number }, null>(
  ['nodes'],
  `${LEASE_EXPIRY}
local expiry = leaseExpiry(args.nodeId)
if expiry > now and expiry < now + args.leftMs then redis.call('HSET', keys.nodes, args.nodeId, '0 0') end`,
);
