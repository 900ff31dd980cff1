import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Chores } from '../chores';
import { Log } from '../log';
import { Config, SettingError } from '../settings';
import { type Client, Connection, UnknownScript } from './connection';
import type { Script } from './script';

type Listener = (message: string) => void;

/** The deployment's Redis. Every failure is thrown as the problem `unavailable`. */
@Injectable()
export class Redis implements OnModuleInit, OnApplicationShutdown {
  private readonly commands: Connection;
  private readonly subscriber: Connection;
  private readonly listeners = new Map<string, Listener>();
  private readonly downListeners: (() => void)[] = [];
  private opening: Promise<void> | undefined;
  private up = false;

  constructor(
    private readonly config: Config,
    private readonly log: Log,
    private readonly chores: Chores,
  ) {
    this.commands = new Connection(config.redisUrl, {
      up: (): void => {
        this.up = true;
        log.debug('Redis is connected');
      },
      down: (reason): void => {
        if (!this.up) return;
        this.up = false;
        log.warn('Redis is not answering', { reason });
        for (const listener of this.downListeners) listener();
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
    this.chores.every(2_000, 'ping Redis', () => this.subscriber.send(['PING']));
  }

  onApplicationShutdown(): void {
    this.commands.close();
    this.subscriber.close();
  }

  /** For libraries that want a node-redis client. It has no deadline, and is replaced after a silence. */
  get client(): Client {
    return this.commands.client;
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

  /** Call it at start-up. Messages sent while the connection is down are lost. */
  async subscribe(channel: string, listener: Listener): Promise<void> {
    const guarded: Listener = (message) => {
      try {
        listener(message);
      } catch (error) {
        this.log.error('A message from another node was dropped', error, { channel });
      }
    };
    // Nest starts a module's providers side by side, so the connection may not have signed in yet.
    await this.open();
    this.listeners.set(channel, guarded);
    await this.subscriber.client.subscribe(channel, guarded);
  }

  onDown(listener: () => void): void {
    this.downListeners.push(listener);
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
