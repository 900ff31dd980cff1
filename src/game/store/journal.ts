import { Injectable } from '@nestjs/common';
import type { LogEvent, MatchSetup } from '../../engine';
import { Redis } from '../../platform/redis/redis';
import { script } from '../../platform/redis/script';
import { type Frame, parseFrame } from '../feed/frame';
import { eventsEntry, framesOf, parseHeads, setupEntry, type StreamEntry } from './entries';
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

/** A page's last id, and its heads as one JSON list. Decoding whole entries, frames and all, costs a node far more. */
const READ_HEADS = script(`
local entries = redis.call('XRANGE', KEYS[1], ARGV[1], '+', 'COUNT', ARGV[2])
if #entries == 0 then return {} end
local heads = {}
for i, entry in ipairs(entries) do
  local value = entry[2][2]
  heads[i] = string.sub(value, 1, (string.find(value, '\\n', 1, true) or 0) - 1)
end
return {entries[#entries][1], '[' .. table.concat(heads, ',') .. ']'}`);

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
  async createEnded(
    setup: MatchSetup,
    events: readonly LogEvent[],
    frames: readonly Frame[],
  ): Promise<boolean> {
    const args = [setup.id, setupEntry(setup), eventsEntry(events, frames)];
    return (await this.redis.run(CREATE_ENDED, this.keysOf(setup.id), args)) === 1;
  }

  /** `position` is the number of entries. */
  async read(matchId: string): Promise<(MatchLog & { position: number }) | null> {
    let setup: MatchSetup | undefined;
    const events: LogEvent[] = [];
    let position = 0;
    for (let start: string | null = '-'; start !== null;) {
      const [lastId, ...text]: string[] = await this.redis.run(
        READ_HEADS,
        [this.keys.log(matchId)],
        [start, String(PAGE)],
      );
      const heads = text.flatMap(parseHeads);
      for (const head of heads) {
        setup ??= head.setup;
        events.push(...(head.events ?? []));
      }
      position += heads.length;
      start = heads.length === PAGE ? `(${lastId}` : null;
    }
    return setup ? { setup, events, position } : null;
  }

  /** The frames past `after`, up to the seq `until`. Fewer, if Redis does not have them. */
  async frames(matchId: string, after: number, until: number): Promise<Frame[]> {
    const frames: Frame[] = [];
    for await (const entries of this.pages(matchId, `${after + 1}-0`, Math.min(PAGE, until - after + 8))) {
      frames.push(...entries.flatMap(framesOf).map(parseFrame));
      if ((frames.at(-1)?.seq ?? after) >= until) break;
    }
    return frames.filter(({ seq }) => seq > after && seq <= until);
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

  private async *pages(matchId: string, from: string, size: number): AsyncGenerator<StreamEntry[]> {
    for (let start = from; ;) {
      const entries = await this.redis.call<StreamEntry[]>(
        'XRANGE',
        this.keys.log(matchId),
        start,
        '+',
        'COUNT',
        String(size),
      );
      yield entries;
      const last = entries[size - 1];
      if (!last) return;
      start = `(${last[0]}`;
    }
  }
}
