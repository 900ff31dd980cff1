import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import {
  Admission,
  BackgroundJobs,
  Events,
  Every,
  type Job,
  Logger,
  OnSignal,
  Problem,
  Redis,
  type Signals,
  successes,
} from '../../infra';
import { MatchArchive } from '../archive/match-archive';
import { LogStore } from '../log/log-store';
import { ActorRegistry } from './actor-registry';
import { Lease, OVERDUE_MS, RENEW_EVERY_MS } from './lease';
import type { NodeLoad } from './lease-scripts';
import { NodeBus } from './node-bus';
import type { PartitionLease } from './partition-lease';
import { incompatibleNodes } from './versions';

/** Each batch waits for two round trips to Redis, which are slow while a node's players are reconnecting. */
const AT_ONCE = 200;

/** A lapsed lease starts a search for orphans. This slower one finds any that were missed. */
const SEARCH_EVERY_MS = 10_000;

/**
 * Keeps every match running: renews this node's lease, takes over orphans (matches with no live owner), and hands
 * its matches over at shutdown.
 */
@Injectable()
export class Takeover implements OnApplicationBootstrap, OnModuleDestroy {
  private renewing: Job | undefined;
  private adopting: Job | undefined;
  private evicting: Job | undefined;
  private readonly renewals = new Map<PartitionLease, Promise<void>>();
  private searchAt = -Infinity;
  /** The live nodes at the last search that found no orphan. */
  private searchedAmong: readonly string[] = [];
  private searches = 0;
  private retiring = false;
  private adopted: string[] = [];

  constructor(
    private readonly redis: Redis,
    private readonly lease: Lease,
    private readonly registry: ActorRegistry,
    private readonly bus: NodeBus,
    private readonly logs: LogStore,
    private readonly archive: MatchArchive,
    private readonly admission: Admission,
    private readonly events: Events,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // One primary of a cluster is enough to start. The other nodes may then have to be read from it.
    const renewed = await successes(this.lease.all.map((lease) => this.lease.renew(lease, this.load())));
    if (renewed.length < this.lease.all.length) await this.renew().catch(() => undefined);
    // Two releases that start at the same moment see each other only now.
    await this.assertNoOtherRelease();
    this.logger.info('Node joined', { nodeId: this.lease.nodeId });
    this.renewing = this.jobs.every(RENEW_EVERY_MS, 'renew the lease', () => this.renew());
    this.adopting = this.jobs.every(1_000, 'adopt matches', () => this.adopt());
    this.evicting = this.jobs.every(1_000, 'end the leases of dead nodes', () => this.endLeasesOfDead());
    this.jobs.every(250, 'expire requests', () => this.bus.expire((nodeId) => this.lease.hasLapsed(nodeId)));
    this.jobs.every(1_000, 'drop silent nodes', () =>
      this.registry.actors.forEach((one) => one.dropSilentNodes()),
    );
    this.adopting.trigger();
  }

  @OnSignal('node.retired')
  async onNodeRetired({ nodeId, matchIds }: Signals['node.retired']): Promise<void> {
    // Fail the requests to that node now. Its lease may be removed before the next regular check, and they would then
    // wait for their timeout.
    this.bus.expire((asked) => asked === nodeId);
    this.lease.markLapsed(nodeId);
    // The renewal leads to a search, which finds the matches that the signal does not list.
    this.renewing?.trigger();
    await this.adoptShare({ matchIds });
  }

  @OnSignal('matches.orphaned')
  async adoptShare({ matchIds }: Signals['matches.orphaned']): Promise<void> {
    if (!this.retiring) await this.openAll(this.lease.shareOf(matchIds));
  }

  async onModuleDestroy(): Promise<void> {
    this.retiring = true;
    this.stopAll();
    await Promise.allSettled(this.renewals.values());
    this.stopAll();
    this.bus.close();
    // With Redis down the lease simply lapses.
    await Promise.allSettled(this.lease.all.map((lease) => lease.release()));
    const matchIds = [...this.registry.awaitingRestart.keys()];
    this.events.broadcast('node.retired', { nodeId: this.lease.nodeId, matchIds });
  }

  @OnSignal('redis.lost')
  stopAll(): void {
    for (const lease of this.lease.all) lease.invalidate();
    for (const actor of this.registry.actors.values()) this.registry.remove(actor);
  }

  /** Nodes from before release 0.3.0 make no such check, so one can join later. The failure is then logged. */
  @Every(10_000)
  async assertNoOtherRelease(): Promise<void> {
    const nodeIds = await incompatibleNodes(this.redis);
    if (nodeIds.length === 0) return;
    throw Problem.unavailable(
      `Nodes with other migrations or formats run on the same Redis (${nodeIds.join(', ')}). Run one release at a time.`,
    );
  }

  private load(): NodeLoad {
    return { matchCount: this.registry.actors.size, overloaded: !this.admission.hasRoomForMatches };
  }

  private async renew(): Promise<void> {
    if (this.retiring) return;
    const renewals = this.lease.all.flatMap((lease) => {
      if (this.renewals.has(lease)) return [];
      const renewal = this.renewIn(lease).finally(() => this.renewals.delete(lease));
      this.renewals.set(lease, renewal);
      return renewal;
    });
    // A primary that is slow to answer must not hold up the next renewals on the others.
    await Promise.race([Promise.all(renewals), sleep(RENEW_EVERY_MS / 2, null, { ref: false })]);
  }

  private async renewIn(lease: PartitionLease): Promise<void> {
    if (!(await this.lease.renew(lease, this.load()))) {
      // All the partitions of one primary fail together, so log only the first.
      if (this.searchAt > -Infinity || this.lease.all.length === 1)
        this.logger.warn('The lease was lost, and has been taken again', { nodeId: this.lease.nodeId });
      for (const [matchId, actor] of this.registry.actors) {
        if (this.lease.of(matchId) === lease) this.registry.remove(actor);
      }
      this.searchAt = -Infinity;
    }
    if (this.registry.awaitingRestart.size > 0 || this.hasNodeLeft()) this.adopting?.trigger();
    if (this.lease.overdueNodes.length > 0) this.evicting?.trigger();
  }

  /** Redis drops a killed process's subscriptions at once, so its matches need not wait for its lease to lapse. */
  private async endLeasesOfDead(): Promise<void> {
    // After an outage, a live node may not have subscribed again yet.
    if (this.retiring || !this.lease.all.every(({ settled }) => settled)) return;
    for (const nodeId of this.lease.overdueNodes) {
      if (await this.bus.isListening(nodeId)) continue;
      await Promise.all(this.lease.all.map((lease) => lease.end(nodeId, OVERDUE_MS)));
      this.renewing?.trigger();
    }
  }

  /**
   * Compares the lists of nodes, since another node may have removed an expired lease before this one saw it
   * expire.
   */
  private hasNodeLeft(): boolean {
    const { lapsedNodes, liveNodes } = this.lease;
    return lapsedNodes.length > 0 || this.searchedAmong.some((nodeId) => !liveNodes.includes(nodeId));
  }

  private async adopt(): Promise<void> {
    if (this.retiring) return;
    await this.openAll([...this.registry.awaitingRestart.keys()].filter((id) => this.lease.of(id).held));
    if (!this.hasNodeLeft() && performance.now() < this.searchAt) return;

    const { all, liveNodes, partitionsToSearch } = this.lease;
    // Each pass also scans the home partition and one other, in rotation, for matches assigned to this node that it
    // has not opened.
    const more = [this.lease.home, this.searches++ % all.length].flatMap((index) => all[index] ?? []);
    const leases = new Set([...partitionsToSearch, ...more]);
    const done = await Promise.all([...leases].map((lease) => this.search(lease)));
    if (done.includes(false)) return;
    this.searchAt = performance.now() + SEARCH_EVERY_MS;
    this.searchedAmong = liveNodes;
  }

  /** Opens this node's share of a partition's orphans. Returns whether it is known to have none. */
  private async search(lease: PartitionLease): Promise<boolean> {
    if (!lease.settled) return false;
    const { lapsedNodes, liveNodes, nodeId } = this.lease;
    const orphans: string[] = [];
    const unopened: string[] = [];
    for await (const [matchId, owner] of lease.assignments()) {
      if (!liveNodes.includes(owner)) orphans.push(matchId);
      else if (owner === nodeId && !this.registry.actors.has(matchId)) unopened.push(matchId);
    }
    if (this.lease.sharesSearch && orphans.length > 0)
      this.events.broadcast('matches.orphaned', { matchIds: orphans });
    await this.openAll([...this.lease.shareOf(orphans), ...unopened]);
    if (orphans.length === 0) await lease.forget(lapsedNodes);
    return orphans.length === 0;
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
