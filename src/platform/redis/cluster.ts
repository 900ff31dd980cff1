import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../logger';
import type { Config } from '../settings';
import { redisUrlsOf } from './addresses';
import { ClusterConnection } from './cluster-connection';
import { ClusterSubscriber } from './cluster-subscriber';
import { isRefusal } from './failure';
import type { Partitions } from './partitions';
import { ReplicatedWrites } from './replicated-writes';
import type { Listener, Sender, Topology } from './topology';

/** While a slot moves, a script whose keys are partly on each side is refused. A move usually takes milliseconds. */
const MOVING = { codes: ['TRYAGAIN', 'ASK', 'MOVED'], retryMs: 20, waitMs: 2_000 };

async function whenSlotHasMoved<Reply>(send: () => Promise<Reply>): Promise<Reply> {
  const giveUpAt = performance.now() + MOVING.waitMs;
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!MOVING.codes.some((code) => isRefusal(error, code)) || performance.now() > giveUpAt) throw error;
      await sleep(MOVING.retryMs);
    }
  }
}

/** A Redis Cluster. One primary's outage fails only the commands that go to it. */
export class Cluster implements Topology {
  private readonly commands: ClusterConnection;
  private readonly subscriber: ClusterSubscriber;
  /** Null without `REDIS_REPLICAS`. */
  private readonly waiting: ClusterConnection | null;
  private readonly writesByPrimary = new WeakMap<object, ReplicatedWrites>();

  constructor(
    private readonly config: Config,
    partitions: Partitions,
    logger: Logger,
  ) {
    const urls = redisUrlsOf(config.redisUrl);
    const down = (reason: string): void => logger.warn('Connecting to Redis Cluster anew', { reason });
    this.commands = new ClusterConnection(urls, { up: (): void => this.subscriber.subscribeAll(), down });
    this.subscriber = new ClusterSubscriber(this.commands, partitions);
    this.waiting = config.redisReplicas > 0 ? new ClusterConnection(urls, { down }) : null;
  }

  get subscribed(): boolean {
    return this.commands.client?.isReady ?? false;
  }

  async open(): Promise<void> {
    await this.commands.open();
    await this.waiting?.open();
  }

  close(): void {
    this.commands.close();
    this.waiting?.close();
  }

  send<Reply>(key: string, args: string[]): Promise<Reply> {
    return whenSlotHasMoved(() => this.commands.use((client) => client.sendCommand<Reply>(key, false, args)));
  }

  /** The write and its WAIT must share a connection, so this goes to one primary and follows no redirect. */
  sendReplicated<Reply>(key: string, args: string[]): Promise<Reply> {
    const { waiting } = this;
    if (!waiting) return this.send(key, args);
    return whenSlotHasMoved(async () => {
      try {
        return await (await this.writesFor(waiting, key)).send<Reply>(args);
      } catch (error) {
        // A command that may follow the redirect makes the client read the slots again.
        if (isRefusal(error, 'MOVED')) await waiting.use((client) => client.exists(key));
        throw error;
      }
    });
  }

  primaries(): Sender[] {
    return (this.commands.client?.masters ?? []).map((primary) => ({
      send: <Reply>(args: string[]): Promise<Reply> =>
        this.commands.use(async (client) => (await client.nodeClient(primary)).sendCommand<Reply>(args)),
    }));
  }

  publish(channel: string, message: string): Promise<number> {
    return this.commands.use((client) => client.sPublish(channel, message));
  }

  subscribe(channel: string, listener: Listener): Promise<void> {
    return this.subscriber.subscribe(channel, listener);
  }

  unsubscribe(channel: string): void {
    this.subscriber.unsubscribe(channel);
  }

  checkSubscriptions(): Promise<void> {
    return this.subscriber.check();
  }

  private async writesFor(waiting: ClusterConnection, key: string): Promise<ReplicatedWrites> {
    const primary = await waiting.use((client) => client.getNodeClientForKey(key));
    const known = this.writesByPrimary.get(primary);
    if (known) return known;
    const send = <Reply>(args: string[]): Promise<Reply> =>
      waiting.use(() => primary.sendCommand<Reply>(args));
    const writes = new ReplicatedWrites({ send }, this.config.redisReplicas);
    this.writesByPrimary.set(primary, writes);
    return writes;
  }
}
