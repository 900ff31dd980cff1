import { randomInt } from 'node:crypto';
import { Problem } from './problem';

/** Runs a few jobs at a time, in order, and refuses more once the queue is full. */
export class Semaphore {
  private running = 0;
  private readonly queue: (() => void)[] = [];

  constructor(
    private readonly permits: number,
    private readonly maxWaiting: number,
    /** Completes "The server is busy …". */
    private readonly doing: string,
  ) {}

  get waiting(): number {
    return this.queue.length;
  }

  /** Waits for a permit. Call the result, once, to give it back. */
  async acquire(): Promise<() => void> {
    if (this.running < this.permits) this.running++;
    else if (this.queue.length < this.maxWaiting) await new Promise<void>((enter) => this.queue.push(enter));
    else throw Problem.unavailable(`The server is busy ${this.doing}.`, 1_000 + randomInt(2_000));
    return () => {
      const next = this.queue.shift();
      if (next) next();
      else this.running--;
    };
  }

  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    const release = await this.acquire();
    try {
      return await job();
    } finally {
      release();
    }
  }
}
