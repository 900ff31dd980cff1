import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../ops/logger';
import type { Config } from '../settings/settings';
import { redisUrlsOf } from './addresses';
import { assertUsable } from './client';
import { ClusterLocator } from './cluster';
import type { Argument, Sender } from './connection';
import { isRefusal, reasonOf, RedisFailure, successes } from './failure';
import type { Partitions } from './partitions';
import { Primary } from './primary';
import { SentinelLocator } from './sentinel';
import { allSlotsAt, type Locator, SLOT_COUNT, slotOf, type SlotRange } from './slots';
import type { Listener } from './subscriber';

/** A primary that holds matches, and one of its keys: some managed hosts refuse a script that names none. */
export interface Shard extends Sender {
  key: string;
}

/** While a slot moves, a script whose keys are partly on each side is refused. A move usually takes milliseconds. */
const MOVING = { codes: ['TRYAGAIN', 'ASK', 'MOVED'], retryMs: 20, waitMs: 2_000 };

/** Sends each command and subscription to the primary of its key. Outside a cluster, one primary has every slot. */
export class Topology {
  locator: Locator | undefined;
  private listed: readonly URL[] = [];
  private readonly primaries = new Map<string, Primary>();
  private readonly bySlot = new Array<Primary | undefined>(SLOT_COUNT).fill(undefined);
  private layout = '';
  private closed = false;

  /** `onDown` is called when the only primary is lost, and so never in a cluster. */
  constructor(
    private readonly config: Config,
    private readonly partitions: Partitions,
    private readonly logger: Logger,
    private readonly onDown: () => void,
  ) {}

  /** Whether messages from other nodes can arrive. */
  get subscribed(): boolean {
    return this.all.some(({ subscriber }) => subscriber.connected);
  }

  private get all(): Primary[] {
    return [...this.primaries.values()];
  }

  /** Rejects if no primary can be reached, so that a wrong address stops the start. */
  async open(): Promise<void> {
    const { redisUrl, redisCluster, redisSentinel, redisSentinelPassword } = this.config;
    const listed = redisCluster || redisSentinel ? redisUrlsOf(redisUrl) : ([new URL(redisUrl)] as const);
    assertUsable(listed[0]);
    this.listed = listed;
    const found = (ranges: SlotRange[]): void => this.assign(ranges);
    if (redisCluster) this.locator = new ClusterLocator(listed, () => this.all, found);
    else if (redisSentinel)
      this.locator = new SentinelLocator(listed, redisSentinel, redisSentinelPassword, found);
    else found(allSlotsAt(listed[0]));
    await this.locator?.open();

    const open = ({ opened, url: { host } }: Primary): Promise<unknown> =>
      opened.catch((error: Error) => {
        if (!this.locator) throw error;
        this.logger.warn('A primary of Redis cannot be reached', { host, reason: reasonOf(error) });
        throw new Error(`it names ${host} as a primary: ${reasonOf(error)}`);
      });
    await successes(this.all.map(open));
  }

  close(): void {
    this.closed = true;
    this.locator?.close?.();
    for (const primary of this.all) primary.close();
  }

  /** A `replicated` command is answered only once `REDIS_REPLICAS` replicas hold it, and all written before it. */
  send<Reply>(key: string, args: Argument[], replicated = false): Promise<Reply> {
    const { locator } = this;
    return locator instanceof ClusterLocator
      ? this.followRedirects(locator, key, args, replicated)
      : this.sendTo(this.primaryOf(key), args, replicated);
  }

  /** One for each connected primary that has a partition. */
  shards(): Shard[] {
    const keys = this.partitions.map((index) => this.partitions.name(index, 'pulse'));
    return [...new Map(keys.map((key) => [this.primaryOf(key), key]))].flatMap(([primary, key]) =>
      primary?.up ? { key, send: <Reply>(args: Argument[]): Promise<Reply> => this.send(key, args) } : [],
    );
  }

  /** Gives the number of listeners. */
  publish(channel: string, message: Argument): Promise<number> {
    return this.send(channel, [this.config.redisCluster ? 'SPUBLISH' : 'PUBLISH', channel, message]);
  }

  async subscribe(channel: string, listener: Listener): Promise<void> {
    await this.holderOf(channel)?.subscriber.subscribe(channel, listener);
  }

  unsubscribe(channel: string): void {
    this.holderOf(channel)?.subscriber.unsubscribe(channel);
  }

  async checkSubscriptions(): Promise<void> {
    await Promise.all(this.all.map(({ subscriber }) => subscriber.check()));
  }

  private primaryOf(key: string): Primary | undefined {
    return this.bySlot[this.config.redisCluster ? slotOf(key) : 0];
  }

  /**
   * The primary that holds a channel's subscription. If its slot has none, any other holds it, and retries until
   * the slot has one.
   */
  private holderOf(channel: string): Primary | undefined {
    return this.primaryOf(channel) ?? this.all[0];
  }

  private sendTo<Reply>(primary: Primary | undefined, args: Argument[], replicated: boolean): Promise<Reply> {
    return primary?.send(args, replicated) ?? Promise.reject(new RedisFailure('not connected', null));
  }

  private async followRedirects<Reply>(
    locator: ClusterLocator,
    key: string,
    args: Argument[],
    replicated: boolean,
  ): Promise<Reply> {
    const giveUpAt = performance.now() + MOVING.waitMs;
    // While a slot moves, its new primary serves the keys that have already moved, but only after ASKING.
    for (let importing: Primary | undefined; ;) {
      const primary = importing ?? this.primaryOf(key);
      try {
        importing?.send(['ASKING'], replicated).catch(() => undefined);
        return await this.sendTo<Reply>(primary, args, replicated);
      } catch (error) {
        if (!MOVING.codes.some((code) => isRefusal(error, code)) || performance.now() > giveUpAt) throw error;
        const [code, , host = ''] = reasonOf(error as Error).split(' ');
        importing = code === 'ASK' ? this.primaries.get(host) : undefined;
        if (code === 'MOVED') await locator.readFrom(primary);
        if (!importing && this.primaryOf(key) === primary) await sleep(MOVING.retryMs);
      }
    }
  }

  private assign(ranges: readonly SlotRange[]): void {
    const layout = ranges.map(({ from, to, url }) => `${from}-${to} ${url.host}`).join();
    if (this.closed || layout === this.layout) return;
    this.layout = layout;
    const before = this.all;
    this.bySlot.fill(undefined);
    for (const { from, to, url } of ranges) this.bySlot.fill(this.connectTo(url), from, to + 1);

    for (const primary of before.filter((one) => !this.bySlot.includes(one))) {
      this.logger.info('A server of Redis is no longer a primary', { host: primary.url.host });
      this.primaries.delete(primary.url.host);
      if (primary.up) this.noteDown();
      primary.close();
    }
    for (const primary of before) {
      for (const [channel, listener] of primary.subscriber.listeners) {
        if (this.holderOf(channel) === primary) continue;
        primary.subscriber.forget(channel);
        void this.subscribe(channel, listener);
      }
    }
  }

  private connectTo(url: URL): Primary {
    const primary =
      this.primaries.get(url.host) ??
      new Primary(url, this.listed, this.config, this.logger, () => this.noteDown());
    this.primaries.set(url.host, primary);
    return primary;
  }

  private noteDown(): void {
    if (!this.config.redisCluster) this.onDown();
  }
}
