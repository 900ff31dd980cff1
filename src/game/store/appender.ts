import { Injectable } from '@nestjs/common';
import type { LogEvent } from '../../engine';
import { Redis } from '../../platform/redis/redis';
import { script } from '../../platform/redis/script';
import type { Frame } from '../feed/frame';
import { eventsEntry } from './entries';
import { GameKeys } from './keys';

export interface Append {
  matchId: string;
  fence: string;
  /** How many entries the log must have now. Never 0, so a missing stream is never made again. */
  position: number;
  /** The match's `seq` after this entry. */
  seq: number;
  events: readonly LogEvent[];
  frames: readonly Frame[];
  /** False means refused or unknown: either way, the log must be folded again. */
  done(stored: boolean): void;
}

/** A match that may have an entry for the next batch. */
interface Author {
  pump(): void;
}

// KEYS: owners, unarchived, then each entry's log.
// ARGV: each entry's match id; then its fence, stream id and value; then the numbers of the entries that end a match.
const APPEND = script(`
local count = #KEYS - 2
local fences = redis.call('HMGET', KEYS[1], unpack(ARGV, 1, count))
local stored = {}
for i = 1, count do
  local log = KEYS[i + 2]
  local fence, id, entry = unpack(ARGV, count + 3 * i - 2, count + 3 * i)
  stored[i] = 0
  if fences[i] == fence and redis.call('XLEN', log) + 1 == tonumber(string.match(id, '%d+$')) then
    redis.call('XADD', log, id, 'e', entry)
    stored[i] = 1
  end
end
for last = 4 * count + 1, #ARGV do
  local i = tonumber(ARGV[last])
  if stored[i] == 1 then
    redis.call('HDEL', KEYS[1], ARGV[i])
    redis.call('ZADD', KEYS[2], 0, ARGV[i])
  end
end
return stored`);

const MAX_BATCH = 256;

/** A call to Redis costs as much as many entries in it, so a busy node lets this long pass between calls. */
const GATHER_MS = 6;

/** Writes the steps of all this node's matches, many to a script call. */
@Injectable()
export class Appender {
  private readonly queue: Append[] = [];
  private readonly authors: Author[] = [];
  private busy = false;
  private lastCallAt = -Infinity;
  private lastMatchId = '';
  /** Whether the last calls served several matches. A node that runs one fast match has nothing to gather. */
  private crowded = false;

  constructor(
    private readonly redis: Redis,
    private readonly keys: GameKeys,
  ) {}

  append(append: Append): void {
    this.queue.push(append);
    if (!this.busy) this.schedule();
  }

  /** Has the author pumped just before the next batch is written. */
  prepare(author: Author): void {
    this.authors.push(author);
    if (!this.busy) this.schedule();
  }

  private schedule(): void {
    this.busy = true;
    const waitMs = Math.round(this.lastCallAt + GATHER_MS - performance.now());
    const gathers = this.crowded && waitMs > 0 && this.queue.length < MAX_BATCH;
    if (gathers) setTimeout(() => void this.flush(), waitMs);
    else setImmediate(() => void this.flush());
  }

  private async flush(): Promise<void> {
    for (const author of this.authors.splice(0)) author.pump();
    const batch = this.queue.splice(0, MAX_BATCH);
    if (batch[0]) {
      this.lastCallAt = performance.now();
      this.crowded = batch.length > 1 || batch[0].matchId !== this.lastMatchId;
      this.lastMatchId = batch[0].matchId;
      const stored = await this.write(batch).catch((): number[] => []);
      batch.forEach((append, index) => append.done(stored[index] === 1));
    }
    this.busy = false;
    if (this.queue.length + this.authors.length > 0) this.schedule();
  }

  private write(batch: readonly Append[]): Promise<number[]> {
    const keys = [this.keys.owners, this.keys.unarchived];
    const args = batch.map(({ matchId }) => matchId);
    for (const { matchId, fence, position, seq, events, frames } of batch) {
      keys.push(this.keys.log(matchId));
      args.push(fence, `${seq}-${position + 1}`, eventsEntry(events, frames));
    }
    batch.forEach(({ frames }, index) => frames.at(-1)?.last && args.push(String(index + 1)));
    return this.redis.run<number[]>(APPEND, keys, args);
  }
}
