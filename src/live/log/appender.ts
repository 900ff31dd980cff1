import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Counter } from 'prom-client';
import type { LogEvent } from '../../core/engine';
import { Logger, Metrics, Redis, RedisFailure, replicated, script } from '../../infra';
import { eventsEntry } from './entries';
import { FlushTimer } from './flush-timer';
import { MatchKeys, type PartitionKeys } from './keys';

export interface Append {
  matchId: string;
  fence: string;
  /** How many entries the log must have now. Never 0, so a missing stream is never made again. */
  position: number;
  /** The match's `seq` after this entry. */
  seq: number;
  events: readonly LogEvent[];
  /**
   * False if the write was refused or its outcome is unknown. Either way, the match must be read from its log
   * again.
   */
  done(stored: boolean): void;
}

// KEYS: owners, unarchived, then each entry's log. ARGV: six lines for each entry, all in one argument, since
// encoding and parsing an argument costs about as much as storing an entry. Returns the entries that were not
// stored, each as its index and Redis's error; that is empty if the fence or the position was wrong.
// Commands on a log use pcall, so that an error in one match does not fail the others in the batch.
const APPEND = replicated(
  script(`
local failed, index = {}, 0
for matchId, fence, seq, position, ends, entry in string.gmatch(ARGV[1], string.rep('([^\\n]+)\\n', 6)) do
  local log = KEYS[index + 3]
  local reply = redis.call('HGET', KEYS[1], matchId) == fence and redis.pcall('XLEN', log)
  if reply == position - 1 then reply = redis.pcall('XADD', log, seq .. '-' .. position, 'e', entry) end
  if type(reply) ~= 'string' then
    failed[#failed + 1] = {index, type(reply) == 'table' and reply.err or ''}
  elseif ends == 'true' then
    redis.call('HDEL', KEYS[1], matchId)
    local time = redis.call('TIME')
    redis.call('ZADD', KEYS[2], time[1] * 1000 + math.floor(time[2] / 1000), matchId)
  end
  index = index + 1
end
return failed`),
);

type Failure = [index: number, error: string];

/** While Redis fails, every match fails the same way many times a second, so each error is logged this seldom. */
const LOG_ERROR_EVERY_MS = 10_000;

const MAX_BATCH = 256;

/** The steps that wait to be written to one partition, which takes one call at a time. */
interface Backlog {
  readonly keys: PartitionKeys;
  readonly queue: Append[];
  busy: boolean;
}

/** Writes the steps of all this node's matches, many to a script call. */
@Injectable()
export class Appender {
  private readonly backlogs: Backlog[];
  private readonly failures: Counter<'cause'>;
  private readonly loggedErrors = new LRUCache<string, true>({ max: 100, ttl: LOG_ERROR_EVERY_MS });

  constructor(
    private readonly redis: Redis,
    private readonly timer: FlushTimer,
    keys: MatchKeys,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    this.backlogs = keys.all.map((partition) => ({ keys: partition, queue: [], busy: false }));
    const help = 'Steps that were not stored: `fenced` by a newer owner, or lost to an `error` of Redis.';
    this.failures = metrics.counter('append_failures_total', help, ['cause']);
  }

  append(append: Append): void {
    const backlog = this.redis.partitions.pick(this.backlogs, append.matchId);
    backlog.queue.push(append);
    if (!backlog.busy) this.schedule(backlog);
  }

  private schedule(backlog: Backlog): void {
    backlog.busy = true;
    const flush = (): number => {
      const batch = backlog.queue.splice(0, MAX_BATCH);
      void this.store(backlog, batch);
      return batch.length;
    };
    if (backlog.queue.length < MAX_BATCH) this.timer.schedule(flush);
    else setImmediate(flush);
  }

  private async store(backlog: Backlog, batch: readonly Append[]): Promise<void> {
    const errors = new Map(await this.write(backlog.keys, batch));
    batch.forEach((append, index) => {
      const error = errors.get(index);
      if (error !== undefined) this.report(append.matchId, error);
      append.done(error === undefined);
    });
    backlog.busy = false;
    if (backlog.queue.length > 0) this.schedule(backlog);
  }

  private report(matchId: string, error: string): void {
    this.failures.inc({ cause: error ? 'error' : 'fenced' });
    if (!error || this.loggedErrors.has(error)) return;
    this.loggedErrors.set(error, true);
    this.logger.warn('A step of a match could not be stored', { matchId, reason: error });
  }

  private write(partition: PartitionKeys, batch: readonly Append[]): Promise<Failure[]> {
    const keys = [partition.owners, partition.unarchived];
    const lines: (string | number | boolean)[] = [];
    for (const { matchId, fence, position, seq, events } of batch) {
      keys.push(partition.log(matchId));
      lines.push(matchId, fence, seq, position + 1, events.at(-1)?.type === 'ended', eventsEntry(events));
    }
    lines.push('');
    return this.redis
      .run<Failure[]>(APPEND, keys, [lines.join('\n')])
      .catch(({ reason }: RedisFailure) => batch.map((_, index): Failure => [index, reason]));
  }
}
