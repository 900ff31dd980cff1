import { Injectable, type OnModuleInit, type Type } from '@nestjs/common';
import { Discovery } from '../hooks/discovery';
import { newId } from '../ids';
import { Logger } from '../ops/logger';
import { outsideTransaction } from '../postgres/transaction-context';
import { Redis } from '../redis/redis';
import { BackgroundJobs } from '../work/background-jobs';
import { ON_SIGNAL, type SignalHandler } from './decorators';
import type { BroadcastSignals, LocalSignals, Signals } from './event-map';
import { pushedFrame } from './pushed';

const BROADCAST = 'broadcast';

function channelOf(userId: string): string {
  return `user:${userId}`;
}

type Handler = (signal: never) => void | Promise<void>;

/** Delivers signals. A handler that fails is logged, and affects neither the emitter nor the other handlers. */
@Injectable()
export class Events implements OnModuleInit {
  private readonly sender = newId('snd');
  private readonly handlers = new Map<keyof Signals, Handler[]>();

  constructor(
    private readonly redis: Redis,
    private readonly discovery: Discovery,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    for (const { metadata, handler } of this.discovery.methods<keyof Signals, SignalHandler<keyof Signals>>(
      ON_SIGNAL,
    ))
      this.on(metadata, handler);
    this.redis.status.on('down', () => this.emit('redis.lost', {}));
    await this.redis.subscribe(BROADCAST, this.receive);
  }

  /** Providers use `@OnSignal`, which calls this. */
  on<Name extends keyof Signals>(name: Name, handler: SignalHandler<Name>): void {
    this.handlers.set(name, [...(this.handlers.get(name) ?? []), handler]);
  }

  /** Calls the handlers at once. Asynchronous ones finish in the background. */
  emit<Name extends keyof LocalSignals>(name: Name, signal: LocalSignals[Name]): void {
    this.deliver(name, signal);
  }

  /** Calls the handlers one after the other, and waits for each. */
  async emitAndWait<Name extends keyof LocalSignals>(name: Name, signal: LocalSignals[Name]): Promise<void> {
    for (const handler of this.handlers.get(name) ?? []) {
      try {
        await handler(signal as never);
      } catch (error) {
        this.logger.problemFor(error, { signal: name });
      }
    }
  }

  broadcast<Name extends keyof BroadcastSignals>(name: Name, signal: BroadcastSignals[Name]): void {
    this.deliver(name, signal);
    this.publish(BROADCAST, name, signal);
  }

  /** Sends a `@Pushed` DTO to these users' sockets, on whichever node. Call it after the change is committed. */
  notify<Data extends object>(userIds: readonly string[], type: Type<Data>, data: NoInfer<Data>): void {
    if (userIds.length === 0) return;
    const notice = pushedFrame(type, data);
    this.deliver('user.notified', { userIds, notice });
    for (const userId of userIds)
      this.publish(channelOf(userId), 'user.notified', { userIds: [userId], notice });
  }

  /** Has other nodes' notices for this user come here. It never fails. */
  listenFor(userId: string): Promise<void> {
    return this.redis.subscribe(channelOf(userId), this.receive).catch(() => undefined);
  }

  stopListeningFor(userId: string): void {
    this.redis.unsubscribe(channelOf(userId));
  }

  private publish(channel: string, name: keyof Signals, signal: unknown): void {
    this.jobs.run('broadcast', this.redis.publish(channel, JSON.stringify([this.sender, name, signal])));
  }

  private readonly receive = (message: Buffer): void => {
    const [from, name, signal] = JSON.parse(message.toString()) as [string, keyof Signals, unknown];
    if (from !== this.sender) this.deliver(name, signal);
  };

  private deliver(name: keyof Signals, signal: unknown): void {
    for (const handler of this.handlers.get(name) ?? []) {
      try {
        const work = outsideTransaction(() => handler(signal as never));
        if (work instanceof Promise) this.jobs.run(name, work);
      } catch (error) {
        this.logger.problemFor(error, { signal: name });
      }
    }
  }
}
