import { Injectable, type OnModuleInit } from '@nestjs/common';
import { BackgroundJobs, Logger, newId, Redis } from '../platform';
import type { Notice } from '../protocol';
import type { SignalHandler } from './decorators';
import type { BroadcastSignals, LocalSignals, Signals } from './event-map';

/** The names on the Redis channel. Nodes of different releases share it during an upgrade, so these never change. */
const TOPICS: Readonly<Record<keyof BroadcastSignals, string>> = {
  'user.notified': 'notice',
  'emote.sent': 'emote',
  'credentials.revoked': 'revoked',
  'matches.adopted': 'adopted',
  'node.retired': 'retired',
};

const SIGNALS_BY_TOPIC = new Map(
  Object.entries(TOPICS).map(([signal, topic]) => [topic, signal as keyof BroadcastSignals]),
);

type Handler = (signal: never) => void | Promise<void>;

/** Delivers signals. A handler that fails is logged, and affects neither the emitter nor the other handlers. */
@Injectable()
export class Events implements OnModuleInit {
  private readonly sender = newId('snd');
  private readonly handlers = new Map<keyof Signals, Handler[]>();

  constructor(
    private readonly redis: Redis,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
  ) {}

  async onModuleInit(): Promise<void> {
    this.redis.status.on('down', () => this.emit('redis.lost', {}));
    await this.redis.subscribe(this.redis.key('broadcast'), (text) => {
      const [from, topic, signal] = JSON.parse(text) as [string, string, never];
      const name = SIGNALS_BY_TOPIC.get(topic);
      if (name && from !== this.sender) this.deliver(name, signal);
    });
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
    const text = JSON.stringify([this.sender, TOPICS[name], signal]);
    this.jobs.run('broadcast', this.redis.call('PUBLISH', this.redis.key('broadcast'), text));
  }

  /** Sends a notice to these users' sockets, on whichever node. Call it after the change is committed. */
  notify(userIds: readonly string[], notice: Notice): void {
    if (userIds.length > 0) this.broadcast('user.notified', { userIds, notice });
  }

  private deliver(name: keyof Signals, signal: unknown): void {
    for (const handler of this.handlers.get(name) ?? []) {
      try {
        const work = handler(signal as never);
        if (work instanceof Promise) this.jobs.run(name, work);
      } catch (error) {
        this.logger.problemFor(error, { signal: name });
      }
    }
  }
}
