import { measureRest } from './rest';
import { Semaphore, type WaitOptions } from './semaphore';

/**
 * A semaphore for each key, which lasts while anybody holds it or waits for it. A permit that others wait for rests
 * before it passes on, so that no key fills the node. The caller bounds how many can wait.
 */
export class Turns {
  private readonly queues = new Map<string, { semaphore: Semaphore; callers: number }>();

  constructor(
    private readonly permits: number,
    /** Completes "The server is busy …". */
    private readonly doing: string,
  ) {}

  /** Waits for one of the key's permits. Call the result, once, to give it back. */
  async acquire(key: string, options?: WaitOptions): Promise<() => void> {
    const queue = this.queues.get(key) ?? {
      semaphore: new Semaphore(this.permits, Infinity, this.doing),
      callers: 0,
    };
    this.queues.set(key, queue);
    queue.callers++;
    const leave = (): void => void (--queue.callers === 0 && this.queues.delete(key));
    try {
      const release = await queue.semaphore.acquire(options);
      const restMs = measureRest();
      const passOn = (): void => {
        release();
        leave();
      };
      return () => (queue.semaphore.waiting > 0 ? void setTimeout(passOn, restMs()) : passOn());
    } catch (error) {
      leave();
      throw error;
    }
  }

  async run<Result>(key: string, job: () => Promise<Result>): Promise<Result> {
    const release = await this.acquire(key);
    try {
      return await job();
    } finally {
      release();
    }
  }
}
