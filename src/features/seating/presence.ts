import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Events, Every, namedScript, OnSignal, Redis, type Signals } from '../../infra';
import { Matches } from '../../live';

const WRITE_EVERY_MS = 250;

/** With no change to write, a node still checks this often that Redis has not lost its list. */
const CHECK_EVERY_MS = 5_000;

/** Only a dead node's list expires. It stops counting long before, with the node's lease. */
const KEEP_SECONDS = 60;

/** Keeps each script short, so that a storm of reconnections does not hold up the appends of running matches. */
const CHANGES_A_WRITE = 1_000;

/** Seating holds its players' locks, so it does not wait long for a primary that is silent. */
const PLACING_WAIT_MS = 100;

/** Applies changes to a node's list, unless it lacks an earlier write. Version 0 starts the list afresh. */
const WRITE = namedScript<
  'list',
  { version: number; came: string[]; left: string[]; count: number },
  boolean
>(
  ['list'],
  `
  if args.version == 0 then redis.call('DEL', keys.list)
  elseif tonumber(redis.call('HGET', keys.list, 'version')) ~= args.version then return false end
  for _, id in ipairs(args.came) do redis.call('HSET', keys.list, id, 1) end
  for _, id in ipairs(args.left) do redis.call('HDEL', keys.list, id) end
  redis.call('HSET', keys.list, 'version', args.version + 1, 'count', args.count)
  redis.call('EXPIRE', keys.list, ${KEEP_SECONDS})
  return true`,
);

/**
 * Who has a socket that may play. Each node lists its own users in Redis and writes only what changes, so an open
 * socket costs nothing. A list counts while its node holds a lease, so a killed node's users go with it.
 */
@Injectable()
export class Presence {
  private readonly local = new Set<string>();
  private readonly unwritten = new Set<string>();
  /** How many writes the list in Redis should have had. */
  private version = 0;
  private writtenAt = -Infinity;

  constructor(
    private readonly redis: Redis,
    private readonly matches: Matches,
    private readonly events: Events,
  ) {}

  @Every(WRITE_EVERY_MS)
  async flush(): Promise<void> {
    if (this.version === 0 || performance.now() - this.writtenAt > CHECK_EVERY_MS) await this.write();
    while (this.unwritten.size > 0) await this.write();
  }

  @Every(10_000)
  async reportOnline(): Promise<void> {
    if (this.local.size > 0) await this.events.emitAndWait('users.online', { userIds: this.onThisNode() });
  }

  onThisNode(): string[] {
    return [...this.local];
  }

  @OnSignal('user.socketsChanged')
  set({ userId, connected }: Signals['user.socketsChanged']): void {
    if (this.local.has(userId) === connected) return;
    if (connected) this.local.add(userId);
    else this.local.delete(userId);
    this.unwritten.add(userId);
  }

  /** Those of these users who are connected to any node. Without Redis, only this node's are known. */
  async among(userIds: readonly string[]): Promise<Set<string>> {
    const connected = new Set(userIds.filter((id) => this.local.has(id)));
    const others = userIds.filter((id) => !connected.has(id));
    if (others.length === 0) return connected;
    await this.askOtherNodes(others, (_, found) => found.forEach((id) => connected.add(id)));
    return connected;
  }

  /** By node, how many of these users are connected to it. If this node has most of them, no other is asked. */
  async countByNode(userIds: readonly string[]): Promise<Map<string, number>> {
    const { own, live } = this.matches.nodeIds;
    const others = userIds.filter((id) => !this.local.has(id));
    const counts = new Map([[own, userIds.length - others.length]]);
    if (live.length === 1 || 2 * others.length < userIds.length || others.length === 0) return counts;
    const asked = this.askOtherNodes(others, (nodeId, found) => counts.set(nodeId, found.length));
    await Promise.race([asked, sleep(PLACING_WAIT_MS, null, { ref: false })]);
    return counts;
  }

  /** How many users are connected. One with sockets on two nodes counts twice. */
  async count(): Promise<number> {
    const { own, live } = this.matches.nodeIds;
    const lookups = live
      .filter((nodeId) => nodeId !== own)
      .map((nodeId) => this.redis.call<(string | null)[]>('HMGET', this.listOf(nodeId), 'count'));
    const answers = await Promise.allSettled(lookups);
    const counts = answers.map((answer) => (answer.status === 'fulfilled' ? Number(answer.value[0]) : 0));
    return counts.reduce((sum, count) => sum + count, this.local.size);
  }

  /** Tells `onFound` which of these users each other node lists. A list that cannot be read is left out. */
  private async askOtherNodes(
    userIds: readonly string[],
    onFound: (nodeId: string, found: string[]) => void,
  ): Promise<void> {
    const { own, live } = this.matches.nodeIds;
    const lookups = live
      .filter((nodeId) => nodeId !== own)
      .map(async (nodeId) => {
        const listed = await this.redis.call<(string | null)[]>('HMGET', this.listOf(nodeId), ...userIds);
        onFound(
          nodeId,
          userIds.filter((_, index) => listed[index]),
        );
      });
    await Promise.allSettled(lookups);
  }

  private listOf(nodeId: string): string {
    return this.redis.key(`online:${nodeId}`);
  }

  private async write(): Promise<void> {
    const userIds: string[] = [];
    for (const id of this.unwritten) {
      this.unwritten.delete(id);
      if (userIds.push(id) === CHANGES_A_WRITE) break;
    }
    const came = userIds.filter((id) => this.local.has(id));
    const left = userIds.filter((id) => !this.local.has(id));
    const list = this.listOf(this.matches.nodeIds.own);
    let applied = false;
    try {
      applied = await this.redis.evaluate(
        WRITE,
        { list },
        { version: this.version, came, left, count: this.local.size },
      );
    } finally {
      this.version = applied ? this.version + 1 : 0;
      // Those who left are not kept for the next try: a fresh list lacks them anyway, and an outage may be long.
      if (!applied) for (const id of this.local) this.unwritten.add(id);
    }
    if (applied) this.writtenAt = performance.now();
    const changed = applied ? userIds : left;
    if (changed.length > 0) this.events.emit('users.presenceChanged', { userIds: changed });
  }
}
