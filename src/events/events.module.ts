import { Global, Module, type OnModuleInit } from '@nestjs/common';
import { DiscoveryModule, DiscoveryService, MetadataScanner } from '@nestjs/core';
import { Consumers } from './consumers';
import { SUBSCRIPTION, type SubscriptionMetadata } from './decorators';
import { Events } from './events';

type Method = (...args: unknown[]) => Promise<void>;

/** At start-up, subscribes every provider's `@OnSignal` and `@OnFact` methods. */
@Global()
@Module({ imports: [DiscoveryModule], providers: [Events, Consumers], exports: [Events] })
export class EventsModule implements OnModuleInit {
  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly events: Events,
    private readonly consumers: Consumers,
  ) {}

  async onModuleInit(): Promise<void> {
    const providers = new Set<unknown>(
      this.discovery.getProviders().map(({ instance }): unknown => instance),
    );
    for (const provider of providers) {
      if (typeof provider !== 'object' || provider === null) continue;
      const prototype = Object.getPrototypeOf(provider) as Record<string, Method>;
      for (const name of this.scanner.getAllMethodNames(prototype)) {
        await this.subscribe(provider, prototype[name] as Method);
      }
    }
  }

  private async subscribe(provider: object, method: Method): Promise<void> {
    const subscription = Reflect.getMetadata(SUBSCRIPTION, method) as SubscriptionMetadata | undefined;
    if (!subscription) return;
    if ('signal' in subscription) this.events.on(subscription.signal, method.bind(provider));
    else await this.consumers.add(subscription.consumer, subscription.fact, method.bind(provider));
  }
}
