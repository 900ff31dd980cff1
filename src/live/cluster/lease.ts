import { crc32 } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { newId, type Partitions, Redis } from '../../infra';
import { MatchKeys } from '../log/keys';
import type { NodeLoad } from './lease-scripts';
import { LEASE_MS, PartitionLease } from './partition-lease';
import { type Candidate, chooseNode, type PlayersByNode } from './placement';

export const RENEW_EVERY_MS = 400;

/** A node that has not renewed its lease for this long has missed a renewal. */
export const OVERDUE_MS = 1.5 * RENEW_EVERY_MS;

interface LiveNode extends Candidate {
  overdue: boolean;
  expiry: number;
  /** Whether this node has seen it renew. */
  seenAlive: boolean;
}

/** This node's leases, one in each partition, and what they show of the other nodes. */
@Injectable()
export class Lease {
  readonly nodeId = newId('node').slice(0, 17);
  readonly all: readonly PartitionLease[];
  lapsedNodes: string[] = [];
  /** The partition that takes this node's new matches and its messages. */
  home = 0;
  /** The nodes that hold a lease, this one too. */
  private nodes = new Map<string, LiveNode>();
  private readonly partitions: Partitions;
  /** The partition that the other nodes' leases are read from. They are alike in all, so one is enough. */
  private source: PartitionLease;

  constructor(redis: Redis, keys: MatchKeys) {
    this.partitions = redis.partitions;
    this.all = keys.all.map((partition) => new PartitionLease(redis, partition, this.nodeId));
    this.source = this.of(this.nodeId);
  }

  of(matchId: string): PartitionLease {
    return this.partitions.pick(this.all, matchId);
  }

  get liveNodes(): string[] {
    return [...this.nodes.keys()].sort();
  }

  /**
   * The live nodes that have missed a renewal. Nodes that crashed before this one started are left out: their
   * leases must expire by themselves, because that is how `CLAIM` detects that all nodes died together.
   */
  get overdueNodes(): string[] {
    return [...this.nodes].flatMap(([nodeId, { overdue, seenAlive }]) =>
      overdue && seenAlive ? nodeId : [],
    );
  }

  /** Whether a node is known to have lost its lease. One that has only just started is not. */
  hasLapsed(nodeId: string): boolean {
    return this.lapsedNodes.includes(nodeId);
  }

  /** Records that a node has given up its lease, ahead of the renewal that would show it. */
  markLapsed(nodeId: string): void {
    if (this.nodes.delete(nodeId)) this.lapsedNodes = [...this.lapsedNodes, nodeId];
  }

  /** Returns false if that lease had been lost. */
  async renew(lease: PartitionLease, load: NodeLoad): Promise<boolean> {
    if (lease.settled && lease.answers && !(this.source.settled && this.source.answers)) this.source = lease;
    try {
      const { kept, now, nodes } = await lease.renew(load, lease === this.source);
      if (nodes) this.readNodes(nodes, now);
      return kept;
    } catch (error) {
      if (lease === this.source)
        this.source = this.all[(this.all.indexOf(lease) + 1) % this.all.length] ?? lease;
      throw error;
    } finally {
      const home = this.all[this.home];
      if (lease === this.source || lease === home || !home?.answers) this.home = this.homeOf(this.nodeId);
    }
  }

  /** Chooses the node that is to run a new match, and gives the match an id in that node's home partition. */
  placeMatch(players: PlayersByNode): { matchId: string; nodeId: string } {
    const nodeId = chooseNode([...this.nodes.values()], this.nodeId, players);
    const node = this.nodes.get(nodeId);
    // Its own count comes only with the next renewals, and a tournament starts many matches before then.
    if (node) node.matchCount += 1;
    return { matchId: this.partitions.newId('mat', this.homeOf(nodeId)), nodeId };
  }

  /**
   * This node's share of the matches that have no live owner. Every node computes the same shares. If two
   * disagree, the first claim in Redis wins.
   */
  shareOf(orphans: readonly string[]): string[] {
    const { liveNodes, partitions, nodeId } = this;
    // The ids in one partition all leave the same remainder, so divide first, or one node would get them all.
    const indexOf = (matchId: string): number => Math.floor(crc32(matchId) / partitions.count);
    return orphans.filter((matchId) => liveNodes[indexOf(matchId) % liveNodes.length] === nodeId);
  }

  /** Whether each node searches only some partitions for orphans, and so must tell the others what it finds. */
  get sharesSearch(): boolean {
    return this.partitions.tagged;
  }

  /** The partitions that this node searches for orphans. In a cluster they are shared out, so that no node reads them all. */
  get partitionsToSearch(): PartitionLease[] {
    const { liveNodes, partitions, nodeId } = this;
    return this.all.filter(
      (_, index) => !partitions.tagged || liveNodes[index % liveNodes.length] === nodeId,
    );
  }

  /**
   * The partition for a node's new matches. They share one, because a call to Redis can write to only one
   * partition. The live nodes are spread evenly over the partitions, and one that does not answer is skipped.
   */
  private homeOf(nodeId: string): number {
    if (!this.partitions.tagged) return 0;
    const { all, liveNodes } = this;
    const due = Math.floor(((liveNodes.indexOf(nodeId) + 0.5) * all.length) / liveNodes.length);
    const order = all.map((_, step) => (due + step) % all.length);
    return order.find((index) => all[index]?.answers) ?? 0;
  }

  private readNodes(fields: readonly string[], now: number): void {
    const before = this.nodes;
    this.nodes = new Map();
    this.lapsedNodes = [];
    for (let index = 0; index < fields.length; index += 2) {
      const nodeId = fields[index] ?? '';
      const [expiry = 0, matchCount = 0, , overloaded] = (fields[index + 1] ?? '').split(' ').map(Number);
      const overdue = expiry < now + LEASE_MS - OVERDUE_MS;
      const known = before.get(nodeId);
      const seenAlive = known !== undefined && (known.seenAlive || expiry > known.expiry);
      const strained = overdue || overloaded === 1;
      if (expiry > now) this.nodes.set(nodeId, { nodeId, matchCount, strained, overdue, expiry, seenAlive });
      else this.lapsedNodes.push(nodeId);
    }
  }
}
