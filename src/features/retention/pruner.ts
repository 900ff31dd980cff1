import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Config, Database, Every, Metrics, Redis, releaseJobLock, tryJobLock } from '../../infra';
import { GuestRemoval } from '../accounts';
import { prune } from './prune';

const EVERY_MS = 15_000;
const DAY_MS = 86_400_000;

/** Removes dead guests in the background, and old matches too if the operator has set `RETAIN_MATCHES`. */
@Injectable()
export class Pruner implements OnModuleDestroy {
  private readonly pruned: Counter;
  private stopping = false;

  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly redis: Redis,
    private readonly guests: GuestRemoval,
    metrics: Metrics,
  ) {
    this.pruned = metrics.counter('matches_pruned_total', 'Matches that this node has pruned.');
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  /** The lock sets the pace, so that nodes which restart more often than daily still do it. */
  @Every(10 * 60_000)
  async removeGuestsDaily(): Promise<void> {
    if (await tryJobLock(this.redis, 'guests', DAY_MS)) await this.guests.remove();
  }

  /** It rests for half the time that each step took, so that a backlog leaves the node and the database free for play. */
  @Every(EVERY_MS)
  async pruneOnOneNode(): Promise<void> {
    const { retainMatchesMs } = this.config;
    if (retainMatchesMs === null || !(await tryJobLock(this.redis, 'prune', EVERY_MS / 2))) return;
    let [counted, startedAt] = [0, performance.now()];
    for await (const { matches } of prune(this.database, new Date(Date.now() - retainMatchesMs))) {
      this.pruned.inc(matches.pruned - counted);
      counted = matches.pruned;
      // Taken anew after each step, so that no other node joins a long pass.
      await releaseJobLock(this.redis, 'prune');
      if (this.stopping || !(await tryJobLock(this.redis, 'prune', EVERY_MS / 2))) return;
      await sleep((performance.now() - startedAt) / 2);
      startedAt = performance.now();
    }
  }
}
