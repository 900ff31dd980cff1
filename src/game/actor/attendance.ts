import type { User } from '../../protocol';
import { HOP_BUDGET_MS } from '../arbiter';

/** A socket that follows a match for a signed-in user. */
export type Link = readonly [userId: string, allowanceMs: number];

/** Other nodes repeat their reports every second. One that has gone quiet for this long is forgotten. */
const REPORT_LIFE_MS = 4_000;

/** After a takeover, the time that nodes get to report before a seat without a link counts as having none. */
const ROLL_CALL_MS = 2_000;

/** Who follows a match: which other nodes want its frames, and over what links each seat can slap. */
export class Attendance {
  private local: readonly Link[] = [];
  private readonly remote = new Map<string, { links: readonly Link[]; until: number }>();
  private unsureUntil = -Infinity;

  constructor(
    private readonly users: readonly User[],
    private readonly capMs: number,
  ) {}

  startRollCall(now: number): void {
    this.unsureUntil = now + ROLL_CALL_MS;
  }

  /** `nodeId` is null for this node, and `links` is null when a node has no reader left. */
  report(nodeId: string | null, links: readonly Link[] | null, now: number): void {
    if (nodeId === null) this.local = links ?? [];
    else if (links) this.remote.set(nodeId, { links, until: now + REPORT_LIFE_MS });
    else this.remote.delete(nodeId);
  }

  /** Returns whether any node was forgotten. */
  forgetQuietNodes(now: number): boolean {
    const before = this.remote.size;
    for (const [nodeId, { until }] of this.remote) if (until < now) this.remote.delete(nodeId);
    return this.remote.size < before;
  }

  get otherNodes(): Iterable<string> {
    return this.remote.keys();
  }

  connected(): boolean[] {
    return this.users.map((user) => user.houseBot !== null || this.slowestLinkOf(user) !== null);
  }

  /** The most that a slap from this seat could be credited with. One that has no link is timed on arrival. */
  allowanceOf(seat: number, now: number): number {
    const user = this.users[seat];
    if (!user || user.houseBot) return 0;
    return now < this.unsureUntil ? this.capMs + HOP_BUDGET_MS : (this.slowestLinkOf(user) ?? 0);
  }

  private slowestLinkOf({ id }: User): number | null {
    let slowest: number | null = null;
    const count = (links: readonly Link[], hopMs: number): void => {
      for (const [userId, allowanceMs] of links) {
        if (userId === id) slowest = Math.max(slowest ?? 0, Math.min(allowanceMs, this.capMs) + hopMs);
      }
    };
    count(this.local, 0);
    for (const { links } of this.remote.values()) count(links, HOP_BUDGET_MS);
    return slowest;
  }
}
