import { Injectable } from '@nestjs/common';
import type { LogEvent } from '../../engine';
import { Redis } from '../../platform/redis/redis';
import { script } from '../../platform/redis/script';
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
  /** False means refused or unknown: either way, the log must be folded again. */
  done(stored: boolean): void;
}

// KEYS: owners, unarchived, then each entry's log. ARGV: six lines for each entry, all in one argument,
// since encoding and parsing an argument costs about as much as storing an entry. Returns those refused.
const APPEND = script(`
local refused, index = {}, 0
for matchId, fence, seq, position, ends, entry in string.gmatch(ARGV[1], string.rep('([^\\n]+)\\n', 6)) do
  local log = KEYS[index + 3]
  if redis.call('HGET', KEYS[1], matchId) ~= fence or redis.call('XLEN', log) + 1 ~= tonumber(position) then
    refused[#refused + 1] = index
  else
    redis.call('XADD', log, seq .. '-' .. position, 'e', entry)
    if ends == 'true' then
      redis.call('HDEL', KEYS[1], matchId)
      redis.call('ZADD', KEYS[2], 0, matchId)
    end
  end
  index = index + 1
end
return refused`);

const MAX_BATCH = 256;

/** A call to Redis costs as much as many entries in it, so a busy node lets this long pass between calls. */
const GATHER_MS = 6;

/** Writes the steps of all this node's matches, many to a script call. */
@Injectable()
export class Appender {
  private readonly queue: Append[] = [];
  private busy = false;
  private lastCallAt = -Infinity;
  private lastMatchId: string | undefined;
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

  private schedule(): void {
    this.busy = true;
    const waitMs = Math.round(this.lastCallAt + GATHER_MS - performance.now());
    const gathers = this.crowded && waitMs > 0 && this.queue.length < MAX_BATCH;
    if (gathers) setTimeout(() => void this.flush(), waitMs);
    else setImmediate(() => void this.flush());
  }

  private async flush(): Promise<void> {
    const batch = this.queue.splice(0, MAX_BATCH);
    const matchId = batch[0]?.matchId;
    this.lastCallAt = performance.now();
    this.crowded = batch.length > 1 || matchId !== this.lastMatchId;
    this.lastMatchId = matchId;
    const refused = await this.write(batch).catch(() => null);
    batch.forEach((append, index) => append.done(refused?.includes(index) === false));
    this.busy = false;
    if (this.queue.length > 0) this.schedule();
  }

  private write(batch: readonly Append[]): Promise<number[]> {
    const keys = [this.keys.owners, this.keys.unarchived];
    const lines: (string | number | boolean)[] = [];
    for (const { matchId, fence, position, seq, events } of batch) {
      keys.push(this.keys.log(matchId));
      lines.push(matchId, fence, seq, position + 1, events.at(-1)?.type === 'ended', eventsEntry(events));
    }
    lines.push('');
    return this.redis.run<number[]>(APPEND, keys, [lines.join('\n')]);
  }
}
