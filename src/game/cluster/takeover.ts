import { crc32 } from 'node:zlib';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Events, OnSignal, type Signals } from '../../events';
import { LogStore, MatchArchive } from '../../match-store';
import { BackgroundJobs, type Job, Logger } from '../../platform';
import { ActorRegistry } from './actor-registry';
import { Lease, RENEW_EVERY_MS } from './lease';
import { NodeBus } from './node-bus';

/** Each batch waits for two round trips to Redis, which are slow while a node's players are reconnecting. */
const AT_ONCE = 200;

/** A lapsed lease starts a search for orphans. This slower one finds any that were missed. */
const SEARCH_EVERY_MS = 10_000;

/** Keeps every match running somewhere: renews the lease, adopts orphans, and hands over at shutdown. */
@Injectable()
export class Takeover implements OnApplicationBootstrap, OnModuleDestroy {
  private renewing: Job | undefined;
  private adopting: Job | undefined;
  private renewal: Promise<unknown> = Promise.resolve();
  private searchAt = -Infinity;
  private retiring = false;
  private adopted: string[] = [];

  constructor(
    private readonly lease: Lease,
    private readonly registry: ActorRegistry,
    private readonly bus: NodeBus,
    private readonly logs: LogStore,
    private readonly archive: MatchArchive,
    private readonly events: Events,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.lease.renew(0);
    this.logger.info('Node joined', { nodeId: this.lease.nodeId });
    this.renewing = this.jobs.every(RENEW_EVERY_MS, 'renew the lease', () => this.renew());
    this.adopting = this.jobs.every(1_000, 'adopt matches', () => this.adopt());
    this.jobs.every(250, 'expire requests', () => this.bus.expire((nodeId) => this.lease.hasLapsed(nodeId)));
    this.jobs.every(1_000, 'drop silent nodes', () =>
      this.registry.actors.forEach((one) => one.dropSilentNodes()),
    );
    this.adopting.trigger();
  }

  @OnSignal('node.retired')
  async onNodeRetired({ nodeId, matchIds = [] }: Signals['node.retired']): Promise<void> {
    // Its lease may be forgotten before the next check of pending requests, which would then wait out their time.
    this.bus.expire((asked) => asked === nodeId);
    this.lease.markLapsed(nodeId);
    // The renewal leads to a search, which finds the matches that the signal does not list.
    this.renewing?.trigger();
    if (!this.retiring) await this.openAll(this.shareOf(matchIds));
  }

  async onModuleDestroy(): Promise<void> {
    this.retiring = true;
    this.stopAll();
    await this.renewal.catch(() => undefined);
    this.stopAll();
    this.bus.close();
    // With Redis down the lease simply lapses.
    await this.lease.release().catch(() => undefined);
    const matchIds = [...this.registry.awaitingRestart.keys()];
    this.events.broadcast('node.retired', { nodeId: this.lease.nodeId, matchIds });
  }

  @OnSignal('redis.lost')
  stopAll(): void {
    this.lease.invalidate();
    this.removeActors();
  }

  private removeActors(): void {
    for (const actor of this.registry.actors.values()) this.registry.remove(actor);
  }

  private async renew(): Promise<void> {
    if (this.retiring) return;
    const renewal = this.lease.renew(this.registry.actors.size);
    this.renewal = renewal;
    if (!(await renewal)) {
      this.logger.warn('The lease was lost, and has been taken again', { nodeId: this.lease.nodeId });
      this.removeActors();
      this.searchAt = -Infinity;
    }
    if (this.registry.awaitingRestart.size + this.lease.lapsedNodes.length > 0) this.adopting?.trigger();
  }

  private async adopt(): Promise<void> {
    if (this.retiring || !this.lease.held) return;
    await this.openAll([...this.registry.awaitingRestart.keys()]);
    const { lapsedNodes, liveNodes, nodeId } = this.lease;
    if (this.lease.inGracePeriod || (lapsedNodes.length === 0 && performance.now() < this.searchAt)) return;

    const orphans: string[] = [];
    const unopened: string[] = [];
    for await (const [matchId, owner] of this.lease.assignments()) {
      if (!liveNodes.includes(owner)) orphans.push(matchId);
      else if (owner === nodeId && !this.registry.actors.has(matchId)) unopened.push(matchId);
    }
    await this.openAll([...this.shareOf(orphans), ...unopened]);
    if (orphans.length > 0) return;
    await this.lease.forget(lapsedNodes);
    this.searchAt = performance.now() + SEARCH_EVERY_MS;
  }

  /** Every node works out the same shares. Where their views differ, the claim settles it. */
  private shareOf(orphans: readonly string[]): string[] {
    const { newestNodes, nodeId } = this.lease;
    return orphans.filter((matchId) => newestNodes[crc32(matchId) % newestNodes.length] === nodeId);
  }

  /** One match that cannot be opened does not hold up the others. */
  private async openAll(matchIds: readonly string[]): Promise<void> {
    const failures: unknown[] = [];
    for (let from = 0; from < matchIds.length; from += AT_ONCE) {
      const some = matchIds.slice(from, from + AT_ONCE);
      await Promise.all(
        some.map((id) => this.registry.open(id).catch((error: unknown) => failures.push(error))),
      );
    }
    if (failures.length > 0) this.jobs.run('adopt matches', Promise.reject(failures[0] as Error));
  }

  /** Announces all the matches resumed in one turn of the event loop in one broadcast. */
  @OnSignal('actor.started')
  announceAdopted({ setup, resumed }: Signals['actor.started']): void {
    if (!resumed || this.adopted.push(setup.id) > 1) return;
    setImmediate(() => {
      const matchIds = this.adopted.splice(0);
      if (this.retiring) return;
      this.events.broadcast('matches.adopted', { nodeId: this.lease.nodeId, matchIds });
      this.jobs.run('drop archived matches', this.dropArchived(matchIds));
    });
  }

  /** A Redis restored from an old copy brings back matches that have ended since. PostgreSQL's result stands. */
  private async dropArchived(matchIds: readonly string[]): Promise<void> {
    for (const matchId of await this.archive.archivedAmong(matchIds)) {
      const actor = this.registry.actors.get(matchId);
      if (!actor) continue;
      await this.logs.markArchived(matchId, 0);
      this.registry.remove(actor);
      this.registry.awaitingRestart.delete(matchId);
    }
  }
}
