import { newId } from '../ids';
import { DEADLINE_MS } from './client';
import type { ClusterClient, ClusterConnection } from './cluster-connection';
import type { Partitions } from './partitions';
import type { Listener } from './topology';

/** A node's sharded channels. node-redis moves them along with their slots, and this notices where it has not. */
export class ClusterSubscriber {
  private readonly listeners = new Map<string, Listener>();
  /** A channel in each partition that nobody else listens on, and when the first unanswered message was sent to it. */
  private readonly probes = new Map<string, number | null>();

  constructor(
    private readonly connection: ClusterConnection,
    partitions: Partitions,
  ) {
    const name = `node:${newId('node')}`;
    for (const channel of partitions.map((index) => partitions.name(index, name))) {
      this.probes.set(channel, null);
      this.listeners.set(channel, () => this.probes.set(channel, null));
    }
  }

  subscribe(channel: string, listener: Listener): Promise<void> {
    this.listeners.set(channel, listener);
    return this.connection.use((client) => client.sSubscribe(channel, listener));
  }

  unsubscribe(channel: string): void {
    this.listeners.delete(channel);
    this.connection.use((client) => client.sUnsubscribe(channel)).catch(() => undefined);
  }

  /** A subscription that fails here is noticed by `check`. */
  subscribeAll(): void {
    for (const channel of this.probes.keys()) this.probes.set(channel, null);
    for (const [channel, listener] of this.listeners)
      this.subscribe(channel, listener).catch(() => undefined);
  }

  /** Connects anew if a primary took a message for this node, and the message never came. */
  async check(): Promise<void> {
    const { client } = this.connection;
    if (!client?.isReady) return;
    // After a stall of our own, the messages may be waiting unread.
    await new Promise((resolve) => setImmediate(resolve));
    await Promise.allSettled([...this.probes.keys()].map((channel) => this.probe(client, channel)));
  }

  private async probe(client: ClusterClient, channel: string): Promise<void> {
    const since = this.probes.get(channel) ?? null;
    const sentAt = performance.now();
    this.probes.set(channel, since ?? sentAt);
    const listeners = await this.connection
      .use(() => client.sPublish(channel, ''))
      .catch((error: unknown) => {
        this.probes.set(channel, null);
        throw error;
      });
    // A subscription that is being moved has until the next check.
    if (since !== null && (listeners === 0 || sentAt - since > DEADLINE_MS))
      this.connection.replace(client, "a primary does not have this node's subscriptions");
  }
}
