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

// KEYS: owners, unarchived, then a log for each entry. ARGV, for each: "<match id> <position> <seq> <last> <fence>", the entry.
const APPEND = script(`
local stored = {}
for i = 1, #KEYS - 2 do
  local log = KEYS[i + 2]
  local id, position, seq, last, fence = string.match(ARGV[2 * i - 1], '^(%S+) (%d+) (%d+) (%d) (.+)$')
  stored[i] = 0
  if redis.call('HGET', KEYS[1], id) == fence and redis.call('XLEN', log) == position - 1 then
    redis.call('XADD', log, seq .. '-' .. position, 'e', ARGV[2 * i])
    if last == '1' then
      redis.call('HDEL', KEYS[1], id)
      redis.call('ZADD', KEYS[2], 0, id)
    end
    stored[i] = 1
  end
end
return stored`);

const MAX_BATCH = 256;

/** Writes the steps of all this node's matches, many to a script call. */
@Injectable()
export class Appender {
  private readonly queue: Append[] = [];
  private busy = false;

  constructor(
    private readonly redis: Redis,
    private readonly keys: GameKeys,
  ) {}

  append(append: Append): void {
    this.queue.push(append);
    if (this.busy) return;
    this.busy = true;
    setImmediate(() => void this.flush());
  }

  private async flush(): Promise<void> {
    const batch = this.queue.splice(0, MAX_BATCH);
    const keys = [this.keys.owners, this.keys.unarchived];
    const args: string[] = [];
    for (const { matchId, fence, position, seq, events, frames } of batch) {
      keys.push(this.keys.log(matchId));
      args.push(
        `${matchId} ${position + 1} ${seq} ${frames.at(-1)?.last ? 1 : 0} ${fence}`,
        eventsEntry(events, frames),
      );
    }
    const stored = await this.redis.run<number[]>(APPEND, keys, args).catch((): number[] => []);
    batch.forEach((append, index) => append.done(stored[index] === 1));
    if (this.queue.length > 0) setImmediate(() => void this.flush());
    else this.busy = false;
  }
}
