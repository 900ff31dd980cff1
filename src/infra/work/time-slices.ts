import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const REST_MS = 1;

/**
 * Shares the event loop between live play and any number of jobs. One job takes one step in each turn of the
 * loop, so sockets are read between any two steps. After `sliceMs` of steps, all jobs rest for a millisecond.
 */
export class TimeSlices {
  private readonly waiting: (() => void)[] = [];
  private running = false;

  constructor(private readonly sliceMs = 1) {}

  /** Resolves when the caller may take its next step, of about a millisecond at most. Throws if it was aborted. */
  async turn(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    await new Promise<void>((resume) => {
      this.waiting.push(resume);
      if (!this.running) void this.run();
    });
    signal?.throwIfAborted();
  }

  /** Like `Array.map`, with a turn before each further `atOnce` items. */
  async map<Item, Result>(
    items: readonly Item[],
    atOnce: number,
    each: (item: Item) => Result,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const item of items) {
      if (results.length > 0 && results.length % atOnce === 0) await this.turn();
      results.push(each(item));
    }
    return results;
  }

  private async run(): Promise<void> {
    this.running = true;
    await nextTurn();
    while (this.waiting.length > 0) {
      const endsAt = performance.now() + this.sliceMs;
      do {
        this.waiting.shift()?.();
        await nextTurn();
      } while (this.waiting.length > 0 && performance.now() < endsAt);
      await sleep(REST_MS);
    }
    this.running = false;
  }
}
