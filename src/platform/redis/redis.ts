import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { BackgroundJobs } from '../background-jobs';
import { Logger } from '../logger';
import { Metrics } from '../ops/metrics';
import { Config, SettingError } from '../settings';
import { Connection, isRefusal, RedisFailure } from './connection';
import { Memory } from './memory';
import { checkPermissions } from './permissions';
import { type NamedScript, type Script, script } from './script';
import { type Listener, Subscriber } from './subscriber';

const ONE_COMMAND = script('return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))');

/** It writes nothing, but its flags say that it may, so a server that takes no writes refuses it. */
const WRITE_PROBE = script('return 1');

/** The deployment's Redis. Every failure is thrown as the problem `unavailable`. */
@Injectable()
export class Redis implements OnModuleInit, OnApplicationShutdown {
  /** `down`: the connection for commands has been lost. Features get this as the signal `redis.lost`. */
  readonly status = new EventEmitter<{ down: [] }>();
  private readonly commands: Connection;
  private readonly subscriber: Subscriber;
  private readonly memory: Memory;
  private opening: Promise<void> | undefined;
  private up = false;

  constructor(
    private readonly config: Config,
    private readonly logger: Logger,
    private readonly jobs: BackgroundJobs,
    metrics: Metrics,
  ) {
    this.subscriber = new Subscriber(config.redisUrl, config.redisPrefix, logger);
    this.commands = new Connection(config.redisUrl, {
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
        this.status.emit('down');
      },
    });
    this.memory = new Memory(this.commands, logger);
    const help =
      "The used share of Redis's maxmemory. From 0.9 no match starts. NaN if the limit is unknown.";
    metrics.gauge('redis_memory_ratio', help, () => this.memory.usedShare);
  }

  /** Whether Redis has too little memory left for new matches. It is read twice a second, in the background. */
  get nearlyFull(): boolean {
    return this.memory.nearlyFull;
  }

  async onModuleInit(): Promise<void> {
    await this.open();
    this.jobs.every(500, "read Redis's memory", () => this.memory.refresh());
    // A subscriber only listens, so by itself it notices neither a silent link nor a failover.
    this.jobs.every(2_000, 'ping Redis', () =>
      this.subscriber.connection.send<void>(['PING']).finally(() => this.subscriber.follow(this.commands)),
    );
  }

  onApplicationShutdown(): void {
    this.commands.close();
    this.subscriber.connection.close();
  }

  /** The name of a key or channel in this deployment. */
  key(name: string): string {
    return `${this.config.redisPrefix}:${name}`;
  }

  /** Sends one command. A write to one key goes through even at `maxmemory`, where only a script may write. */
  call<Reply = unknown>(...args: string[]): Promise<Reply> {
    return this.commands.send<Reply>(args).catch((error: unknown) => {
      if (!isRefusal(error, 'OOM')) throw error;
      const [command = '', key = '', ...rest] = args;
      return this.run<Reply>(ONE_COMMAND, [key], [command, ...rest]);
    });
  }

  async run<Reply = unknown>(
    script: Script,
    keys: readonly string[],
    args: readonly string[],
  ): Promise<Reply> {
    const rest = [String(keys.length), ...keys, ...args];
    try {
      return await this.commands.send<Reply>(['EVALSHA', script.sha, ...rest]);
    } catch (error) {
      if (!isRefusal(error, 'NOSCRIPT')) throw error;
      return this.commands.send<Reply>(['EVAL', script.source, ...rest]);
    }
  }

  async evaluate<Key extends string, Args, Reply>(
    script: NamedScript<Key, Args, Reply>,
    keys: Readonly<Record<NoInfer<Key>, string>>,
    args: NoInfer<Args>,
  ): Promise<Reply> {
    const names = script.keys.map((key) => keys[key]);
    return JSON.parse(await this.run<string>(script, names, [JSON.stringify(args)])) as Reply;
  }

  /** Call it at start-up. Messages sent while the connection is down are lost. */
  async subscribe(channel: string, listener: Listener): Promise<void> {
    // Nest starts a module's providers side by side, so the connection may not have signed in yet.
    await this.open();
    await this.subscriber.subscribe(channel, listener);
  }

  /** Throws `unavailable` unless Redis would store a match's step now, and pass on other nodes' messages. */
  async assertAvailable(): Promise<void> {
    await this.run(WRITE_PROBE, [], []);
    if (!this.subscriber.connection.client?.isReady) throw new RedisFailure('no subscriptions', null);
  }

  private open(): Promise<void> {
    return (this.opening ??= this.connect().catch((error: NodeJS.ErrnoException) => {
      this.onApplicationShutdown();
      const cause = error instanceof RedisFailure ? error.reason : error.message || error.code;
      throw new SettingError(`REDIS_URL: cannot use that Redis (${cause?.trim()}).`);
    }));
  }

  private async connect(): Promise<void> {
    await this.commands.open();
    await checkPermissions(this.commands, this.config.redisPrefix, this.logger);
    await Promise.all([this.subscriber.connection.open(), this.memory.refresh()]);
  }
}
