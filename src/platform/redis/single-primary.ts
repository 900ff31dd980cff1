import type { Logger } from '../logger';
import type { Config } from '../settings';
import { redisUrlsOf } from './addresses';
import { Connection } from './connection';
import { ReplicatedWrites } from './replicated-writes';
import { PrimaryWatcher } from './sentinel';
import { Subscriber } from './subscriber';
import type { Listener, Sender, Topology } from './topology';

/** One primary, at a fixed address or wherever Sentinel says. */
export class SinglePrimary implements Topology {
  private watcher: PrimaryWatcher | undefined;
  private readonly commands: Connection;
  private readonly subscriber: Subscriber;
  private readonly connections: Connection[];
  private readonly replicated: Sender;
  private up = false;

  constructor(
    private readonly config: Config,
    private readonly logger: Logger,
    onDown: () => void,
  ) {
    const url = (): string => this.watcher?.url ?? config.redisUrl;
    this.subscriber = new Subscriber(url, config.redisPrefix, logger);
    this.commands = new Connection(url, {
      up: (): void => {
        this.up = true;
        logger.debug('Redis is connected');
        // The address may lead to another server by now.
        this.subscriber.follow(this.commands).catch(() => undefined);
      },
      down: (reason): void => {
        if (!this.up) return;
        this.up = false;
        logger.warn('Redis is not answering', { reason });
        onDown();
      },
    });
    this.connections = [this.commands, this.subscriber.connection];
    this.replicated = this.commands;
    if (config.redisReplicas === 0) return;
    const waiting = new Connection(url);
    this.connections.push(waiting);
    this.replicated = new ReplicatedWrites(waiting, config.redisReplicas);
  }

  get subscribed(): boolean {
    return this.subscriber.connection.client?.isReady ?? false;
  }

  async open(): Promise<void> {
    const { redisUrl, redisSentinel, redisSentinelPassword } = this.config;
    if (redisSentinel !== undefined) {
      const urls = redisUrlsOf(redisUrl);
      this.watcher = new PrimaryWatcher(urls, redisSentinel, redisSentinelPassword, {
        isAway: (): boolean => !this.up,
        moved: (): void => this.reconnect(),
      });
      await this.watcher.open();
    }
    for (const connection of this.connections) await connection.open();
  }

  close(): void {
    this.watcher?.close();
    for (const connection of this.connections) connection.close();
  }

  send<Reply>(_key: string, args: string[]): Promise<Reply> {
    return this.commands.send(args);
  }

  sendReplicated<Reply>(_key: string, args: string[]): Promise<Reply> {
    return this.replicated.send(args);
  }

  primaries(): Sender[] {
    return [this.commands];
  }

  publish(channel: string, message: string): Promise<number> {
    return this.commands.send(['PUBLISH', channel, message]);
  }

  subscribe(channel: string, listener: Listener): Promise<void> {
    return this.subscriber.subscribe(channel, listener);
  }

  checkSubscriptions(): Promise<void> {
    const { subscriber, commands } = this;
    return subscriber.connection.send<void>(['PING']).finally(() => subscriber.follow(commands));
  }

  private reconnect(): void {
    if (!this.commands.client) return;
    this.logger.info('Sentinel has named another primary', { host: new URL(this.watcher?.url ?? '').host });
    for (const connection of this.connections) {
      if (connection.client) connection.replace(connection.client, 'another server is the primary now');
    }
  }
}
