import { newId, type Redis } from '../../infra';
import type { PartitionKeys } from '../log/keys';
import { CLAIM, type Claim, END_LEASE, FORGET, type NodeLoad, RENEW, type RenewReply } from './lease-scripts';
import { DATA_VERSION } from './versions';

/** The matches of a node that is frozen or cut off wait this long, plus one renewal, for their new owner. */
export const LEASE_MS = 3_000;

/**
 * After an outage of Redis every lease has expired. Nodes that are still alive get this long to renew before their
 * matches are taken.
 */
const GRACE_PERIOD_MS = 1_500;

/**
 * A primary that has not answered a renewal for this long is treated as down. This is well before the command
 * times out.
 */
const SILENT_AFTER_MS = 600;

/**
 * A node's lease on its matches in one partition. Each partition has its own, so that a claim is one script,
 * and so that a primary which fails or loses writes affects only its own matches.
 */
export class PartitionLease {
  private heldUntil = -Infinity;
  private graceUntil = -Infinity;
  private failing = false;
  /** When the renewal under way was sent. */
  private waitingSince = Infinity;
  /** On Redis's clock; 0 before the first renewal. */
  private renewedAt = 0;

  constructor(
    private readonly redis: Redis,
    private readonly keys: PartitionKeys,
    private readonly nodeId: string,
  ) {}

  get held(): boolean {
    return performance.now() < this.heldUntil;
  }

  /** Whether its last renewal went through, and the next is not late. */
  get answers(): boolean {
    return this.held && !this.failing && performance.now() - this.waitingSince < SILENT_AFTER_MS;
  }

  /** Whether this node may take over other nodes' matches. */
  get settled(): boolean {
    return this.held && !this.inGracePeriod;
  }

  private get inGracePeriod(): boolean {
    return performance.now() < this.graceUntil;
  }

  /** `kept` is false if the lease had been lost, so that other nodes may own this node's matches now. */
  async renew(load: NodeLoad, listNodes: boolean): Promise<RenewReply> {
    const askedAt = (this.waitingSince = performance.now());
    const reply = await this.redis
      .evaluate(RENEW, this.keys, {
        nodeId: this.nodeId,
        leaseMs: LEASE_MS,
        ...load,
        dataVersion: DATA_VERSION,
        renewedAt: this.renewedAt,
        listNodes,
      })
      .catch((error: unknown) => {
        this.failing = true;
        throw error;
      })
      .finally(() => (this.waitingSince = Infinity));
    // A node that started during an outage must also wait out the grace period before it takes other nodes' matches.
    const kept = (reply.kept && this.held) || (this.renewedAt === 0 && !this.failing);
    this.failing = false;
    if (!kept) this.graceUntil = performance.now() + GRACE_PERIOD_MS;
    this.renewedAt = reply.now;
    this.heldUntil = askedAt + LEASE_MS;
    return { ...reply, kept };
  }

  /** Stops trusting the lease until the next renewal. */
  invalidate(): void {
    this.heldUntil = -Infinity;
  }

  async release(): Promise<void> {
    this.invalidate();
    await this.redis.call('HSET', this.keys.nodes, this.nodeId, '0 0');
  }

  /** Ends the lease of a node that has not renewed it for `silentMs`. */
  async end(nodeId: string, silentMs: number): Promise<void> {
    await this.redis.evaluate(END_LEASE, this.keys, { nodeId, leftMs: LEASE_MS - silentMs });
  }

  async forget(nodeIds: readonly string[]): Promise<void> {
    if (nodeIds.length > 0) await this.redis.evaluate(FORGET, this.keys, { nodeIds });
  }

  /** Takes the match with a new fencing token, unless a live node has it. */
  claim(matchId: string, knowsLength: boolean): Promise<Claim> {
    const { nodes, heartbeats, owners } = this.keys;
    return this.redis.evaluate(
      CLAIM,
      { nodes, heartbeats, owners, log: this.keys.log(matchId) },
      {
        matchId,
        nodeId: this.nodeId,
        token: newId('f').slice(2, 18),
        inGracePeriod: this.inGracePeriod,
        knowsLength,
      },
    );
  }

  /** Removes a match from `owners` when its log is gone. */
  async disown(matchId: string): Promise<void> {
    await this.redis.call('HDEL', this.keys.owners, matchId);
  }

  /** Every running match, with the node that it is assigned to. */
  async *assignments(): AsyncGenerator<[matchId: string, nodeId: string]> {
    let cursor = '0';
    do {
      const [next, fields] = await this.redis.call<[string, string[]]>(
        'HSCAN',
        this.keys.owners,
        cursor,
        'COUNT',
        '500',
      );
      for (let index = 0; index < fields.length; index += 2) {
        yield [fields[index] ?? '', fields[index + 1]?.split(' ', 1)[0] ?? ''];
      }
      cursor = next;
    } while (cursor !== '0');
  }
}
