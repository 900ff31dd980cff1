import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Logger } from './logger';

export interface Job {
  /** Runs it now, or once more straight after the run under way. */
  trigger(): void;
}

/** Background work. A job never overlaps itself, runs again after a failure, and stops with the app. */
@Injectable()
export class BackgroundJobs implements BeforeApplicationShutdown {
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly running = new Set<Promise<void>>();
  private stopped = false;

  constructor(private readonly logger: Logger) {}

  /** Call it from `onApplicationBootstrap`. The first run is one interval away. */
  every(intervalMs: number, name: string, work: () => Promise<void> | void): Job {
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
          const { detail } = this.logger.problemFor(error, { job: name });
          if (!failing)
            this.logger.warn('A background job failed and will be tried again', { job: name, detail });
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
      trigger: (): void => {
        again = true;
        start();
      },
    };
  }

  /** Tracks work that nobody awaits, so that shutdown waits for it. Only an unexpected failure is logged. */
  run(name: string, work: Promise<unknown>): void {
    this.track(
      work.then(
        () => undefined,
        (error: unknown) => void this.logger.problemFor(error, { job: name }),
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
