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

  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    if (this.running < this.permits) this.running++;
    else if (this.queue.length < this.maxWaiting) await new Promise<void>((enter) => this.queue.push(enter));
    else throw Problem.unavailable(`The server is busy ${this.doing}.`, 2_000);
    try {
      return await job();
    } finally {
      const next = this.queue.shift();
      if (next) next();
      else this.running--;
    }
  }
}
