import { crc32 } from 'node:zlib';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { type Chore, Chores } from '../../platform/chores';
import { Log } from '../../platform/log';
import { Broadcast } from '../../platform/redis/broadcast';
import { Redis } from '../../platform/redis/redis';
import { EndedMatches } from '../store/ended-matches';
import { Journal } from '../store/journal';
import { Lease, RENEW_EVERY_MS } from './lease';
import { NodeBus } from './node-bus';
import { Tables } from './tables';

const AT_ONCE = 50;

/** A lapsed lease starts a search for orphans. This slower one finds any that were missed. */
const SEARCH_EVERY_MS = 10_000;

/** Keeps every match running somewhere: renews the lease, adopts orphans, and hands over at shutdown. */
@Injectable()
export class Takeover implements OnApplicationBootstrap, OnModuleDestroy {
  private adopting: Chore | undefined;
  private renewal: Promise<unknown> = Promise.resolve();
  private searchAt = -Infinity;
  private retiring = false;
  private adopted: string[] = [];

  constructor(
    private readonly lease: Lease,
    private readonly tables: Tables,
    private readonly bus: NodeBus,
    private readonly journal: Journal,
    private readonly ended: EndedMatches,
    private readonly redis: Redis,
    private readonly broadcast: Broadcast,
    private readonly chores: Chores,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    await this.lease.renew(0);
    this.log.info('Node joined', { nodeId: this.lease.nodeId });
    const renewing = this.chores.every(RENEW_EVERY_MS, 'renew the lease', () => this.renew());
    this.adopting = this.chores.every(1_000, 'adopt matches', () => this.adopt());
    this.chores.every(250, 'expire questions', () =>
      this.bus.expire((nodeId) => this.lease.hasLapsed(nodeId)),
    );
    this.chores.every(1_000, 'forget quiet nodes', () =>
      this.tables.actors.forEach((one) => one.forgetQuietNodes()),
    );
    this.broadcast.on('retired', ({ nodeId }) => {
      // Its lease may be forgotten before the next look at the questions, which would then wait out their time.
      this.bus.expire((asked) => asked === nodeId);
      renewing.nudge();
    });
    this.redis.onDown(() => this.stopAll());
    this.tables.listen({ opened: ({ setup }, resumed) => void (resumed && this.noteAdopted(setup.id)) });
    this.adopting.nudge();
  }

  async onModuleDestroy(): Promise<void> {
    this.retiring = true;
    this.stopAll();
    await this.renewal.catch(() => undefined);
    this.stopAll();
    this.bus.close();
    // With Redis down the lease simply lapses.
    await this.lease.surrender().catch(() => undefined);
    this.broadcast.send('retired', { nodeId: this.lease.nodeId });
  }

  private stopAll(): void {
    this.lease.doubt();
    this.removeActors();
  }

  private removeActors(): void {
    for (const actor of this.tables.actors.values()) this.tables.remove(actor);
  }

  private async renew(): Promise<void> {
    if (this.retiring) return;
    const renewal = this.lease.renew(this.tables.actors.size);
    this.renewal = renewal;
    if (!(await renewal)) {
      this.log.warn('The lease was lost, and has been taken again', { nodeId: this.lease.nodeId });
      this.removeActors();
      this.searchAt = -Infinity;
    }
    if (this.tables.stranded.size + this.lease.lapsedNodes.length > 0) this.adopting?.nudge();
  }

  private async adopt(): Promise<void> {
    if (this.retiring || !this.lease.held) return;
    await this.openAll([...this.tables.stranded.keys()]);
    const { lapsedNodes, liveNodes, nodeId } = this.lease;
    if (this.lease.inTruce || (lapsedNodes.length === 0 && performance.now() < this.searchAt)) return;

    const orphans: string[] = [];
    const unopened: string[] = [];
    for await (const [matchId, owner] of this.lease.assignments()) {
      if (!liveNodes.includes(owner)) orphans.push(matchId);
      else if (owner === nodeId && !this.tables.actors.has(matchId)) unopened.push(matchId);
    }
    // Every node works out the same shares. Where their views differ, the claim settles it.
    const share = orphans.filter((matchId) => liveNodes[crc32(matchId) % liveNodes.length] === nodeId);
    await this.openAll([...share, ...unopened]);
    if (orphans.length > 0) return;
    await this.lease.forget(lapsedNodes);
    this.searchAt = performance.now() + SEARCH_EVERY_MS;
  }

  /** One match that cannot be opened does not hold up the others. */
  private async openAll(matchIds: readonly string[]): Promise<void> {
    const failures: unknown[] = [];
    for (let from = 0; from < matchIds.length; from += AT_ONCE) {
      const some = matchIds.slice(from, from + AT_ONCE);
      await Promise.all(
        some.map((id) => this.tables.open(id).catch((error: unknown) => failures.push(error))),
      );
    }
    if (failures.length > 0) this.chores.background('adopt matches', Promise.reject(failures[0] as Error));
  }

  private noteAdopted(matchId: string): void {
    if (this.adopted.push(matchId) > 1) return;
    setImmediate(() => {
      const matchIds = this.adopted.splice(0);
      if (this.retiring) return;
      this.broadcast.send('adopted', { nodeId: this.lease.nodeId, matchIds });
      this.chores.background('drop archived matches', this.dropArchived(matchIds));
    });
  }

  /** A Redis restored from an old copy brings back matches that have ended since. PostgreSQL's result stands. */
  private async dropArchived(matchIds: readonly string[]): Promise<void> {
    for (const matchId of await this.ended.archivedAmong(matchIds)) {
      const actor = this.tables.actors.get(matchId);
      if (!actor) continue;
      await this.journal.markArchived(matchId, 0);
      this.tables.remove(actor);
      this.tables.stranded.delete(matchId);
    }
  }
}
