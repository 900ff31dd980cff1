import { Injectable } from '@nestjs/common';
import { MATCH_FORMAT, MatchKeys } from '../../match-store';
import { newId, Redis } from '../../platform';
import { CLAIM, type Claim, FORGET, RENEW } from './lease-scripts';

/** A dead node's matches wait this long, plus one renewal, for their new owner. */
const LEASE_MS = 3_000;
export const RENEW_EVERY_MS = 400;

/** After an outage every lease has lapsed. Owners that still live get this long to take theirs up again. */
const GRACE_PERIOD_MS = 1_500;

interface LiveNode {
  matchCount: number;
  /** The newest format of log that it reads. */
  formatVersion: number;
}

/** This node's one lease, the leases of the others, and the claims on matches that rest on them. */
@Injectable()
export class Lease {
  readonly nodeId = newId('node').slice(0, 17);
  /** The nodes that hold a lease, this one too. */
  private nodes = new Map<string, LiveNode>();
  lapsedNodes: string[] = [];
  private heldUntil = -Infinity;
  private graceUntil = -Infinity;
  /** On Redis's clock; 0 before the first renewal. */
  private renewedAt = 0;

  constructor(
    private readonly redis: Redis,
    private readonly keys: MatchKeys,
  ) {}

  get held(): boolean {
    return performance.now() < this.heldUntil;
  }

  get inGracePeriod(): boolean {
    return performance.now() < this.graceUntil;
  }

  get liveNodes(): string[] {
    return [...this.nodes.keys()].sort();
  }

  /** The live nodes that read the newest format, and so can take over any match. */
  get newestNodes(): string[] {
    const newest = Math.max(...[...this.nodes.values()].map(({ formatVersion }) => formatVersion));
    return this.liveNodes.filter((nodeId) => this.nodes.get(nodeId)?.formatVersion === newest);
  }

  /** The newest format that every live node reads. */
  get commonFormatVersion(): number {
    return Math.min(...[...this.nodes.values()].map(({ formatVersion }) => formatVersion));
  }

  /** Whether a node is known to have lost its lease. One that has only just started is not. */
  hasLapsed(nodeId: string): boolean {
    return this.lapsedNodes.includes(nodeId);
  }

  /** Records that a node has given up its lease, ahead of the renewal that would show it. */
  markLapsed(nodeId: string): void {
    if (this.nodes.delete(nodeId)) this.lapsedNodes = [...this.lapsedNodes, nodeId];
  }

  /** Returns false if the lease had been lost, so that other nodes may own this node's matches now. */
  async renew(matchCount: number): Promise<boolean> {
    const askedAt = performance.now();
    const {
      kept,
      now,
      nodes: fields,
    } = await this.redis.evaluate(RENEW, this.keys, {
      nodeId: this.nodeId,
      leaseMs: LEASE_MS,
      matchCount,
      formatVersion: MATCH_FORMAT.latest,
      renewedAt: this.renewedAt,
    });
    const unbroken = (kept && this.held) || this.renewedAt === 0;
    if (!unbroken) this.graceUntil = performance.now() + GRACE_PERIOD_MS;
    this.renewedAt = now;
    this.heldUntil = askedAt + LEASE_MS;
    this.nodes = new Map();
    this.lapsedNodes = [];
    for (let index = 0; index < fields.length; index += 2) {
      const nodeId = fields[index] ?? '';
      // Release 0.1.0 writes no format.
      const [expiry = 0, count = 0, formatVersion = 1] = (fields[index + 1] ?? '').split(' ').map(Number);
      if (expiry > now) this.nodes.set(nodeId, { matchCount: count, formatVersion });
      else this.lapsedNodes.push(nodeId);
    }
    return unbroken;
  }

  /** Stops trusting the lease until the next renewal. */
  invalidate(): void {
    this.heldUntil = -Infinity;
  }

  async release(): Promise<void> {
    this.invalidate();
    await this.redis.call('HSET', this.keys.nodes, this.nodeId, '0 0');
  }

  async forget(nodeIds: readonly string[]): Promise<void> {
    if (nodeIds.length > 0) await this.redis.evaluate(FORGET, this.keys, { nodeIds });
  }

  /** Where a new match should run: here, which saves a hop, unless another node has clearly less to do. */
  placeMatch(): string {
    const countOf = (nodeId: string): number => this.nodes.get(nodeId)?.matchCount ?? 0;
    const lightest = [...this.nodes.keys()].reduce((a, b) => (countOf(b) < countOf(a) ? b : a), this.nodeId);
    const chosen = countOf(this.nodeId) > countOf(lightest) * 1.1 + 1 ? lightest : this.nodeId;
    const node = this.nodes.get(chosen);
    if (node) node.matchCount += 1;
    return chosen;
  }

  /** Takes the match with a new fencing token, unless a live node has it or its log is unreadable here. */
  claim(matchId: string, knowsLength: boolean): Promise<Claim> {
    const { nodes, heartbeats, owners } = this.keys;
    return this.redis.evaluate(
      CLAIM,
      { nodes, heartbeats, owners, log: this.keys.log(matchId) },
      {
        matchId,
        nodeId: this.nodeId,
        token: newId('f').slice(2, 18),
        formatVersion: MATCH_FORMAT.latest,
        inGracePeriod: this.inGracePeriod,
        knowsLength,
      },
    );
  }

  /** Gives up on a match that has an owner's entry but no log. */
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
