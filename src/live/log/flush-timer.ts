import { Injectable } from '@nestjs/common';

/** One call to Redis costs as much as many plays in it, so a busy node collects them for this long between calls. */
const GATHER_MS = 5;

/** Sends what is waiting, and says for how many steps or commands. */
type Flush = () => number;

/** Decides when a node's appends and forwarded plays leave. Those that leave together share one write to Redis. */
@Injectable()
export class FlushTimer {
  private due: Flush[] = [];
  private flushedAt = -Infinity;
  /** Whether the last flush served several matches. If not, a wait would most likely gather nothing. */
  private manyMatches = false;

  schedule(flush: Flush): void {
    if (this.due.push(flush) > 1) return;
    const waitMs = Math.round(this.flushedAt + GATHER_MS - performance.now());
    if (this.manyMatches && waitMs > 0) setTimeout(() => this.flushAll(), waitMs);
    else setImmediate(() => this.flushAll());
  }

  private flushAll(): void {
    const { due } = this;
    this.due = [];
    this.flushedAt = performance.now();
    this.manyMatches = due.reduce((count, flush) => count + flush(), 0) > 1;
  }
}
