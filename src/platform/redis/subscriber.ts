import { newId } from '../ids';
import type { Logger } from '../logger';
import type { Client } from './client';
import { Connection } from './connection';
import type { Listener } from './topology';

/** The connection that receives messages from other nodes. */
export class Subscriber {
  readonly connection: Connection;
  private readonly listeners = new Map<string, Listener>();
  /** Nobody else listens on it. It is named like a node's inbox, so that an ACL which allows those allows it. */
  private readonly ownChannel: string;
  private subscribing: Promise<unknown> = Promise.resolve();

  constructor(
    url: () => string,
    prefix: string,
    private readonly logger: Logger,
  ) {
    this.ownChannel = `${prefix}:node:${newId('node')}`;
    this.listeners.set(this.ownChannel, () => undefined);
    this.connection = new Connection(url, { up: (client): void => this.subscribeAll(client) });
  }

  async subscribe(channel: string, listener: Listener): Promise<void> {
    this.listeners.set(channel, listener);
    await this.connection.client?.subscribe(channel, listener);
  }

  /**
   * Connects anew unless the server that takes `commands` counts this subscriber as a listener. After a failover
   * the old primary may live on as a replica and keep its subscribers, who get no error to tell them so.
   */
  async follow(commands: Connection): Promise<void> {
    const { connection, subscribing } = this;
    const { client } = connection;
    if (!client?.isReady) return;
    await subscribing;
    const listeners = await commands.send<number>(['PUBLISH', this.ownChannel, '']);
    if (listeners > 0 || subscribing !== this.subscribing || !client.isReady) return;
    this.logger.warn("Redis's primary does not have this node's subscriptions, so they are being made again");
    connection.replace(client, 'it is not the primary');
  }

  /** A subscription that fails here is noticed by `follow`. */
  private subscribeAll(client: Client): void {
    this.subscribing = Promise.allSettled(
      [...this.listeners].map(([channel, listener]) => client.subscribe(channel, listener)),
    );
  }
}
