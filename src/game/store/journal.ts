import { Injectable } from '@nestjs/common';
import type { LogEvent, MatchSetup } from '../../engine';
import { Redis } from '../../platform/redis/redis';
import { script } from '../../platform/redis/script';
import { type Entry, eventsEntry, parseEntries, setupEntry } from './entries';
import { GameKeys, LUA_NOW } from './keys';

export interface MatchLog {
  setup: MatchSetup;
  events: LogEvent[];
}

/** Small enough that parsing a page does not hold up the event loop. */
const PAGE = 250;
const ARCHIVE_RETRY_MS = 3_000;
const KEEP_ARCHIVED_MS = 600_000;

/** The token of a match that has been assigned to a node, but never run. */
export const UNCLAIMED = '-';

const CREATE = script(`
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
redis.call('XADD', KEYS[1], '0-1', 'e', ARGV[2])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return 1`);

const CREATE_ENDED = script(`
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
redis.call('XADD', KEYS[1], '0-1', 'e', ARGV[2])
redis.call('XADD', KEYS[1], '1-2', 'e', ARGV[3])
redis.call('HDEL', KEYS[2], ARGV[1])
redis.call('ZADD', KEYS[3], 0, ARGV[1])
return 1`);

const CLAIM_UNARCHIVED = script(`${LUA_NOW}
local ids = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, ARGV[1])
for _, id in ipairs(ids) do redis.call('ZADD', KEYS[1], now + ARGV[2], id) end
return ids`);

const MARK_ARCHIVED = script(`
redis.call('PEXPIRE', KEYS[1], ARGV[2])
redis.call('HDEL', KEYS[2], ARGV[1])
redis.call('ZREM', KEYS[3], ARGV[1])`);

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
export class Journal {
  constructor(
    private readonly redis: Redis,
    private readonly keys: GameKeys,
  ) {}

  async create(setup: MatchSetup, nodeId: string): Promise<void> {
    await this.redis.run(CREATE, this.keysOf(setup.id), [
      setup.id,
      setupEntry(setup),
      `${nodeId} ${UNCLAIMED}`,
    ]);
  }

  /** Stands in for a log that was lost. Returns false, and writes nothing, if there is a log after all. */
  async createEnded(setup: MatchSetup, events: readonly LogEvent[]): Promise<boolean> {
    const args = [setup.id, setupEntry(setup), eventsEntry(events)];
    return (await this.redis.run(CREATE_ENDED, this.keysOf(setup.id), args)) === 1;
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
  claimUnarchived(limit: number): Promise<string[]> {
    return this.redis.run(
      CLAIM_UNARCHIVED,
      [this.keys.unarchived],
      [String(limit), String(ARCHIVE_RETRY_MS)],
    );
  }

  /** The log stays a while for readers that are catching up. */
  async markArchived(matchId: string, keepMs: number = KEEP_ARCHIVED_MS): Promise<void> {
    await this.redis.run(MARK_ARCHIVED, this.keysOf(matchId), [matchId, String(keepMs)]);
  }

  backlog(): Promise<number> {
    return this.redis.call<number>('ZCARD', this.keys.unarchived);
  }

  private keysOf(matchId: string): string[] {
    return [this.keys.log(matchId), this.keys.owners, this.keys.unarchived];
  }
}
