import type { Logger } from '../ops/logger';
import type { Config } from '../settings/settings';
import { type Argument, RedisConnection, type Sender } from './connection';
import { ReplicatedWrites } from './replicated-writes';
import { Subscriber } from './subscriber';

/**
 * A node's connections to one primary. No other primary shares them, so an outage fails only the commands for this
 * one.
 */
export class Primary implements Sender {
  readonly subscriber: Subscriber;
  /** Rejects with the first failure to connect. The connections keep trying until they are closed. */
  readonly opened: Promise<unknown>;
  up = false;
  private readonly commands: RedisConnection;
  private readonly connections: RedisConnection[];
  private readonly replicated: Sender;
  /** Set during the first try to connect, which commands wait for: a slot may have just moved here. */
  private opening: Promise<unknown> | undefined;

  constructor(
    readonly url: URL,
    listed: readonly URL[],
    config: Config,
    logger: Logger,
    onDown: () => void,
  ) {
    this.commands = new RedisConnection(url, listed, {
      up: (): void => {
        this.up = true;
        logger.debug('Redis is connected', { host: url.host });
        // The address may lead to another server by now.
        this.subscriber.verify().catch(() => undefined);
      },
      down: (reason): void => {
        if (!this.up) return;
        this.up = false;
        logger.warn('Redis is not answering', { host: url.host, reason });
        onDown();
      },
    });
    this.subscriber = new Subscriber(url, listed, this.commands, config, logger);
    // WAIT blocks its connection, so the writes that wait for replicas have their own.
    const waiting = config.redisReplicas > 0 ? [new RedisConnection(url, listed)] : [];
    this.replicated = waiting[0] ? new ReplicatedWrites(waiting[0], config.redisReplicas) : this.commands;
    this.connections = [this.commands, this.subscriber.connection, ...waiting];
    this.opened = Promise.all(this.connections.map((connection) => connection.open()));
    this.opening = this.opened.catch(() => undefined).then(() => (this.opening = undefined));
  }

  send<Reply>(args: Argument[], replicated = false): Promise<Reply> {
    const sender = replicated ? this.replicated : this.commands;
    return this.opening ? this.opening.then(() => sender.send<Reply>(args)) : sender.send(args);
  }

  close(): void {
    this.up = false;
    for (const connection of this.connections) connection.close();
  }
}
