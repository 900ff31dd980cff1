import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Log } from './log';

export interface Chore {
  /** Runs it now, or once more straight after the run under way. */
  nudge(): void;
}

/** Background work. A chore never overlaps itself, outlives its failures, and stops with the app. */
@Injectable()
export class Chores implements BeforeApplicationShutdown {
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly running = new Set<Promise<void>>();
  private stopped = false;

  constructor(private readonly log: Log) {}

  /** Call it from `onApplicationBootstrap`. The first run is one interval away. */
  every(intervalMs: number, name: string, work: () => Promise<void> | void): Chore {
    let busy = false;
    let again = false;
    let failing = false;
    const run = async (): Promise<void> => {
      busy = true;
      do {
        again = false;
        try {
          await work();
          failing = false;
        } catch (error) {
          const { detail } = this.log.problemFor(error, { chore: name });
          if (!failing) this.log.warn('A chore failed and will be tried again', { chore: name, detail });
          failing = true;
        }
      } while (again && !failing && !this.stopped);
      busy = false;
    };
    const start = (): void => {
      if (!busy && !this.stopped) this.track(run());
    };
    this.timers.push(setInterval(start, intervalMs));
    return {
      nudge: (): void => {
        again = true;
        start();
      },
    };
  }

  /** Lets work finish on its own. Only an unexpected failure is logged. */
  background(name: string, work: Promise<unknown>): void {
    this.track(
      work.then(
        () => undefined,
        (error: unknown) => void this.log.problemFor(error, { chore: name }),
      ),
    );
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopped = true;
    this.timers.forEach(clearInterval);
    await Promise.all(this.running);
  }

  private track(work: Promise<void>): void {
    this.running.add(work);
    void work.then(() => this.running.delete(work));
  }
}
