import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { BackgroundJobs } from '../background-jobs';
import { Logger } from '../logger';
import { Config, SettingError } from '../settings';
import { Connection, UnknownScript } from './connection';
import type { NamedScript, Script } from './script';

type Listener = (message: string) => void;

/** The deployment's Redis. Every failure is thrown as the problem `unavailable`. */
@Injectable()
export class Redis implements OnModuleInit, OnApplicationShutdown {
  /** `down`: the connection for commands has been lost. Features get this as the signal `redis.lost`. */
  readonly status = new EventEmitter<{ down: [] }>();
  private readonly commands: Connection;
  private readonly subscriber: Connection;
  private readonly listeners = new Map<string, Listener>();
  private opening: Promise<void> | undefined;
  private up = false;

  constructor(
    private readonly config: Config,
    private readonly logger: Logger,
    private readonly jobs: BackgroundJobs,
  ) {
    this.commands = new Connection(config.redisUrl, {
      up: (): void => {
        this.up = true;
        logger.debug('Redis is connected');
      },
      down: (reason): void => {
        if (!this.up) return;
        this.up = false;
        logger.warn('Redis is not answering', { reason });
        this.status.emit('down');
      },
    });
    this.subscriber = new Connection(config.redisUrl, {
      up: (client): void => {
        for (const [channel, listener] of this.listeners)
          client.subscribe(channel, listener).catch(() => undefined);
      },
      down: (): void => undefined,
    });
  }

  async onModuleInit(): Promise<void> {
    await this.open();
    // A subscriber only listens, so it would never notice a link that has gone silent.
    this.jobs.every(2_000, 'ping Redis', () => this.subscriber.send(['PING']));
  }

  onApplicationShutdown(): void {
    this.commands.close();
    this.subscriber.close();
  }

  /** The name of a key or channel in this deployment. */
  key(name: string): string {
    return `${this.config.redisPrefix}:${name}`;
  }

  call<Reply = unknown>(...args: string[]): Promise<Reply> {
    return this.commands.send<Reply>(args);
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
      if (!(error instanceof UnknownScript)) throw error;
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
    const guarded: Listener = (message) => {
      try {
        listener(message);
      } catch (error) {
        this.logger.error('A message from another node was dropped', error, { channel });
      }
    };
    // Nest starts a module's providers side by side, so the connection may not have signed in yet.
    await this.open();
    this.listeners.set(channel, guarded);
    await this.subscriber.client.subscribe(channel, guarded);
  }

  private open(): Promise<void> {
    return (this.opening ??= Promise.all([this.commands.open(), this.subscriber.open()]).then(
      () => undefined,
      ({ message, code }: NodeJS.ErrnoException) => {
        this.onApplicationShutdown();
        throw new SettingError(`REDIS_URL: cannot use that Redis (${message || code}).`);
      },
    ));
  }
}
