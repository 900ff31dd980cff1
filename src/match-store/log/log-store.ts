import { Injectable } from '@nestjs/common';
import type { LogEvent, MatchSetup } from '../../engine';
import { namedScript, Redis, script } from '../../platform';
import { MATCH_FORMAT, type MatchLog } from '../format';
import { type Entry, eventsEntry, parseEntries, setupEntry } from './entries';
import { MatchKeys, ownerSuffix } from './keys';

/** Small enough that parsing a page does not hold up the event loop. */
const PAGE = 250;
const ARCHIVE_RETRY_MS = 3_000;
const KEEP_ARCHIVED_MS = 600_000;

/** The token of a match that has been assigned to a node, but never run. */
export const UNCLAIMED = '-';

type LogKey = 'log' | 'owners' | 'unarchived';
const LOG_KEYS: readonly LogKey[] = ['log', 'owners', 'unarchived'];

const CREATE = namedScript<LogKey, { matchId: string; setup: string; owner: string }, null>(
  LOG_KEYS,
  `
if redis.call('EXISTS', keys.log) == 1 then return end
redis.call('XADD', keys.log, '0-1', 'e', args.setup)
redis.call('HSET', keys.owners, args.matchId, args.owner)`,
);

const CREATE_ENDED = namedScript<LogKey, { matchId: string; setup: string; ending: string }, boolean>(
  LOG_KEYS,
  `
if redis.call('EXISTS', keys.log) == 1 then return false end
redis.call('XADD', keys.log, '0-1', 'e', args.setup)
redis.call('XADD', keys.log, '1-2', 'e', args.ending)
redis.call('HDEL', keys.owners, args.matchId)
redis.call('ZADD', keys.unarchived, 0, args.matchId)
return true`,
);

const CLAIM_UNARCHIVED = namedScript<'unarchived', { limit: number; retryMs: number }, string[] | null>(
  ['unarchived'],
  `
local ids = redis.call('ZRANGEBYSCORE', keys.unarchived, '-inf', now, 'LIMIT', 0, args.limit)
for _, id in ipairs(ids) do redis.call('ZADD', keys.unarchived, now + args.retryMs, id) end
if #ids > 0 then return ids end`,
);

const MARK_ARCHIVED = namedScript<LogKey, { matchId: string; keepMs: number }, null>(
  LOG_KEYS,
  `
redis.call('PEXPIRE', keys.log, args.keepMs)
redis.call('HDEL', keys.owners, args.matchId)
redis.call('ZREM', keys.unarchived, args.matchId)`,
);

/** A page's last id, and its entries as one JSON list. Decoding each entry's reply costs a node far more. */
const READ_PAGE = script(`
local entries = redis.call('XRANGE', KEYS[1], ARGV[1], '+', 'COUNT', ARGV[2])
if #entries == 0 then return false end
local values = {}
for i, entry in ipairs(entries) do values[i] = entry[2][2] end
return {entries[#entries][1], '[' .. table.concat(values, ',') .. ']'}`);

const MISSING = script(`
local missing = {}
for i, key in ipairs(KEYS) do
  if redis.call('EXISTS', key) == 0 then missing[#missing + 1] = ARGV[i] end
end
return missing`);

/** The logs of matches in Redis: everything but the hot path, which is the Appender's. */
@Injectable()
export class LogStore {
  constructor(
    private readonly redis: Redis,
    private readonly keys: MatchKeys,
  ) {}

  async create(setup: MatchSetup, nodeId: string): Promise<void> {
    const owner = `${nodeId} ${UNCLAIMED}${ownerSuffix(MATCH_FORMAT.versionFor(setup))}`;
    await this.redis.evaluate(CREATE, this.keysOf(setup.id), {
      matchId: setup.id,
      setup: setupEntry(setup),
      owner,
    });
  }

  /** Stands in for a log that was lost. Returns false, and writes nothing, if there is a log after all. */
  createEnded(setup: MatchSetup, events: readonly LogEvent[]): Promise<boolean> {
    const ending = eventsEntry(events, MATCH_FORMAT.versionFor(setup));
    const args = { matchId: setup.id, setup: setupEntry(setup), ending };
    return this.redis.evaluate(CREATE_ENDED, this.keysOf(setup.id), args);
  }

  /** `position` is the number of entries. */
  async read(matchId: string): Promise<(MatchLog & { position: number }) | null> {
    let setup: MatchSetup | undefined;
    const events: LogEvent[] = [];
    let position = 0;
    for await (const { entries } of this.pages(matchId, PAGE)) {
      setup ??= entries[0]?.setup;
      for (const entry of entries) events.push(...(entry.events ?? []));
      position += entries.length;
    }
    return setup ? { setup, events, position } : null;
  }

  /** The log from its start, or past the entry `afterId`. Only the last page is short, and none is empty. */
  async *pages(
    matchId: string,
    size: number,
    afterId = '0-0',
  ): AsyncGenerator<{ entries: Entry[]; lastId: string }> {
    for (let lastId = afterId; ;) {
      const args = [`(${lastId}`, String(size)];
      const page = await this.redis.run<[string, string] | null>(READ_PAGE, [this.keys.log(matchId)], args);
      if (!page) return;
      [lastId] = page;
      const entries = parseEntries(page[1]);
      yield { entries, lastId };
      if (entries.length < size) return;
    }
  }

  async withoutLog(matchIds: readonly string[]): Promise<string[]> {
    const logs = matchIds.map((id) => this.keys.log(id));
    return logs.length === 0 ? [] : this.redis.run<string[]>(MISSING, logs, matchIds);
  }

  /** Ended matches for this node to archive. One that is not marked in a few seconds is handed out again. */
  async claimUnarchived(limit: number): Promise<string[]> {
    return (
      (await this.redis.evaluate(CLAIM_UNARCHIVED, this.keys, { limit, retryMs: ARCHIVE_RETRY_MS })) ?? []
    );
  }

  /** The log stays a while for readers that are catching up. */
  async markArchived(matchId: string, keepMs: number = KEEP_ARCHIVED_MS): Promise<void> {
    await this.redis.evaluate(MARK_ARCHIVED, this.keysOf(matchId), { matchId, keepMs });
  }

  backlog(): Promise<number> {
    return this.redis.call<number>('ZCARD', this.keys.unarchived);
  }

  private keysOf(matchId: string): Record<LogKey, string> {
    return { log: this.keys.log(matchId), owners: this.keys.owners, unarchived: this.keys.unarchived };
  }
}
