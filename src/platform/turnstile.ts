import { Problem } from './problem';

/** Runs a few jobs at a time, in order, and refuses more once the line is long. */
export class Turnstile {
  private running = 0;
  private readonly line: (() => void)[] = [];

  constructor(
    private readonly width: number,
    private readonly maxWaiting: number,
    /** Completes "The server is busy …". */
    private readonly doing: string,
  ) {}

  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    if (this.running < this.width) this.running++;
    else if (this.line.length < this.maxWaiting) await new Promise<void>((enter) => this.line.push(enter));
    else throw Problem.unavailable(`The server is busy ${this.doing}.`, 2_000);
    try {
      return await job();
    } finally {
      const next = this.line.shift();
      if (next) next();
      else this.running--;
    }
  }
}
