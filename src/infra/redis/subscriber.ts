import { newId } from '../ids';
import type { Logger } from '../ops/logger';
import type { Config } from '../settings/settings';
import type { Client } from './client';
import { RedisConnection, type Sender } from './connection';
import type { RedisFailure } from './failure';

export type Listener = (message: Buffer) => void;

/** The connection that receives other nodes' messages from one primary. In a cluster its channels are sharded. */
export class Subscriber {
  readonly connection: RedisConnection;
  readonly listeners = new Map<string, Listener>();
  private readonly sharded: boolean;
  /** Nobody else listens on it. It is named like a node's inbox, so that an ACL which allows those allows it. */
  private readonly ownChannel: string;
  private subscribing: Promise<unknown> = Promise.resolve();
  /** Whether Redis has refused or dropped a subscription on this connection. */
  private incomplete = false;

  constructor(
    url: URL,
    listed: readonly URL[],
    private readonly commands: Sender,
    { redisCluster, redisPrefix }: Config,
    private readonly logger: Logger,
  ) {
    this.sharded = redisCluster;
    this.ownChannel = `${redisPrefix}:node:${newId('node')}`;
    this.connection = new RedisConnection(url, listed, { up: (client): void => this.subscribeAll(client) });
  }

  get connected(): boolean {
    return this.connection.client?.isReady ?? false;
  }

  /** Never rejects. If the primary is down, the subscription is made when it is back. */
  async subscribe(channel: string, listener: Listener): Promise<void> {
    this.listeners.set(channel, listener);
    if (this.connected) await this.listen(channel, listener);
  }

  private async listen(channel: string, listener: Listener): Promise<void> {
    await this.connection
      .use((client) => client[this.sharded ? 'sSubscribe' : 'subscribe'](channel, listener, true))
      // Any other failure has ended the connection, and the next one subscribes to everything.
      .catch(({ unanswered }: RedisFailure) => (this.incomplete ||= !unanswered));
  }

  unsubscribe(channel: string): void {
    this.listeners.delete(channel);
    this.connection
      .use((client) => client[this.sharded ? 'sUnsubscribe' : 'unsubscribe'](channel))
      .catch(() => undefined);
  }

  /** For a channel whose slot has moved. node-redis may have taken Redis's notice of that for a command's reply. */
  forget(channel: string): void {
    this.listeners.delete(channel);
    this.incomplete = true;
  }

  /** A subscriber sends nothing, so without this check it would notice neither a dead connection nor a failover. */
  check(): Promise<void> {
    return this.connection.send<void>(['PING']).finally(() => this.verify());
  }

  /** Connects anew unless the primary has all the subscriptions. */
  async verify(): Promise<void> {
    const { connection, subscribing } = this;
    const { client } = connection;
    if (!client?.isReady) return;
    await subscribing;
    if (!this.incomplete && (this.sharded || (await this.isOnPrimary()))) return;
    if (subscribing !== this.subscribing || !client.isReady) return;
    this.logger.warn("Redis's primary does not have this node's subscriptions, so they are being made again");
    connection.replace(client, 'it lacks subscriptions');
  }

  /** After a failover behind one address, the old primary may live on as a replica and keep its subscribers. */
  private async isOnPrimary(): Promise<boolean> {
    return (await this.commands.send<number>(['PUBLISH', this.ownChannel, ''])) > 0;
  }

  private subscribeAll(client: Client): void {
    this.incomplete = false;
    client.on('sharded-channel-moved', () => (this.incomplete = true));
    const subscriptions = [...this.listeners].map((entry) => this.listen(...entry));
    if (!this.sharded) subscriptions.push(this.listen(this.ownChannel, () => undefined));
    this.subscribing = Promise.all(subscriptions);
  }
}
