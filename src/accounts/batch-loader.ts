import { Busy } from '../platform';

export interface BatchLimits {
  /** The time between the end of one batch and the start of the next. */
  pauseMs: number;
  maxWaiting: number;
  /** Completes "The server is busy …". */
  doing: string;
}

interface Waiter<Value> {
  key: string;
  resolve(value: Value | undefined): void;
  reject(error: unknown): void;
}

/**
 * Looks keys up one batch at a time. A caller who finds it idle waits for nothing. Nobody joins a batch that
 * has begun, so an answer is never older than its question.
 */
export class BatchLoader<Value> {
  private readonly waiting: Waiter<Value>[] = [];
  private busy = false;

  constructor(
    private readonly fetch: (keys: string[]) => Promise<Map<string, Value>>,
    private readonly limits: BatchLimits,
  ) {}

  /** Throws `unavailable` if too many are waiting. */
  async load(key: string): Promise<Value | undefined> {
    const { maxWaiting, doing } = this.limits;
    if (this.waiting.length >= maxWaiting) throw new Busy(`The server is busy ${doing}.`);
    return new Promise((resolve, reject) => {
      this.waiting.push({ key, resolve, reject });
      if (!this.busy) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (this.waiting.length > 0) {
      const batch = this.waiting.splice(0);
      try {
        const values = await this.fetch([...new Set(batch.map(({ key }) => key))]);
        for (const waiter of batch) waiter.resolve(values.get(waiter.key));
      } catch (error) {
        for (const waiter of batch) waiter.reject(error);
      }
      await new Promise((resume) => setTimeout(resume, this.limits.pauseMs));
    }
    this.busy = false;
  }
}
