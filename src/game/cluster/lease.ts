import { Injectable } from '@nestjs/common';
import { newId } from '../../platform/ids';
import { Redis } from '../../platform/redis/redis';
import { GameKeys } from '../store/keys';
import { CLAIM, FORGET, RENEW } from './lease-scripts';

/** A dead node's matches wait this long, plus one renewal, for their new owner. */
const LEASE_MS = 3_000;
export const RENEW_EVERY_MS = 400;

/** After an outage every lease has lapsed. Owners that still live get this long to take theirs up again. */
const TRUCE_MS = 1_500;

/**
 * What a claim shows of a log, beyond what the claimant knows itself. `suspect`: Redis has lost writes since
 * the match was last claimed. `unwitnessed`: its owner died with every other node, so a loss would not show.
 */
export type Standing = 'whole' | 'suspect' | 'unwitnessed';

export type Claim = { fence: string; tokenBefore: string; standing: Standing } | { owner: string } | null;

/** This node's one lease, the leases of the others, and the claims on matches that rest on them. */
@Injectable()
export class Lease {
  readonly nodeId = newId('node').slice(0, 17);
  /** The nodes that hold a lease, this one too, and how many matches each runs. */
  private loads = new Map<string, number>();
  lapsedNodes: string[] = [];
  private heldUntil = -Infinity;
  private truceUntil = -Infinity;
  /** On Redis's clock; 0 before the first renewal. */
  private renewedAt = 0;

  constructor(
    private readonly redis: Redis,
    private readonly keys: GameKeys,
  ) {}

  get held(): boolean {
    return performance.now() < this.heldUntil;
  }

  get inTruce(): boolean {
    return performance.now() < this.truceUntil;
  }

  get liveNodes(): string[] {
    return [...this.loads.keys()].sort();
  }

  /** Whether a node is known to have lost its lease. One that has only just started is not. */
  hasLapsed(nodeId: string): boolean {
    return this.lapsedNodes.includes(nodeId);
  }

  /** Returns false if the lease had been lost, so that other nodes may own this node's matches now. */
  async renew(load: number): Promise<boolean> {
    const askedAt = performance.now();
    const args = [this.nodeId, LEASE_MS, load, this.renewedAt].map(String);
    const [kept, now, fields] = await this.redis.run<[number, number, string[]]>(
      RENEW,
      [this.keys.nodes, this.keys.pulse],
      args,
    );
    const unbroken = (kept === 1 && this.held) || this.renewedAt === 0;
    if (!unbroken) this.truceUntil = performance.now() + TRUCE_MS;
    this.renewedAt = now;
    this.heldUntil = askedAt + LEASE_MS;
    this.loads = new Map();
    this.lapsedNodes = [];
    for (let index = 0; index < fields.length; index += 2) {
      const nodeId = fields[index] ?? '';
      const [expiry = 0, matches = 0] = (fields[index + 1] ?? '').split(' ').map(Number);
      if (expiry > now) this.loads.set(nodeId, matches);
      else this.lapsedNodes.push(nodeId);
    }
    return unbroken;
  }

  /** Stops trusting the lease until the next renewal. */
  doubt(): void {
    this.heldUntil = -Infinity;
  }

  async surrender(): Promise<void> {
    this.doubt();
    await this.redis.call('HSET', this.keys.nodes, this.nodeId, '0 0');
  }

  async forget(nodeIds: readonly string[]): Promise<void> {
    if (nodeIds.length > 0) await this.redis.run(FORGET, [this.keys.nodes], nodeIds);
  }

  /** Where a new match should run: here, which saves a hop, unless another node has clearly less to do. */
  placeMatch(): string {
    const own = this.loads.get(this.nodeId) ?? 0;
    const [lightest, least] = [...this.loads].reduce((a, b) => (b[1] < a[1] ? b : a), [this.nodeId, own]);
    const chosen = own > least * 1.1 + 1 ? lightest : this.nodeId;
    this.loads.set(chosen, (this.loads.get(chosen) ?? 0) + 1);
    return chosen;
  }

  /** Takes the match with a new fencing token, unless a live node has it. */
  async claim(matchId: string, knowsLength: boolean): Promise<Claim> {
    const { nodes, pulse, owners } = this.keys;
    const args = [matchId, this.nodeId, newId('f').slice(2, 18), this.inTruce, knowsLength].map(String);
    const [owner, fence, tokenBefore, standing] = await this.redis.run<string[]>(
      CLAIM,
      [nodes, pulse, owners],
      args,
    );
    if (owner === undefined) return null;
    return fence && tokenBefore ? { fence, tokenBefore, standing: standing as Standing } : { owner };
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
