import { SetMetadata } from '@nestjs/common';
import type { Transaction } from '../platform';
import type { Facts, Signals } from './event-map';

export const SUBSCRIPTION = 'rottesmell:subscription';

export type SubscriptionMetadata = { signal: keyof Signals } | { fact: keyof Facts; consumer: string };

export type SignalHandler<Name extends keyof Signals> = (signal: Signals[Name]) => void | Promise<void>;

/** What it writes through `tx` commits together with the consumer's checkpoint. */
export type FactHandler<Name extends keyof Facts> = (fact: Facts[Name], tx: Transaction) => Promise<void>;

/** A method decorator that compiles only on a method of the handler's type. */
type HandlerDecorator<Handler> = <Method extends Handler>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Method>,
) => void;

/** Has a provider's method called for each signal of this name. */
export function OnSignal<Name extends keyof Signals>(signal: Name): HandlerDecorator<SignalHandler<Name>> {
  return SetMetadata(SUBSCRIPTION, { signal } satisfies SubscriptionMetadata);
}

/** Makes a provider's method a durable consumer. Its checkpoint is stored under `consumer`, so never rename that. */
export function OnFact<Name extends keyof Facts>(
  fact: Name,
  consumer: string,
): HandlerDecorator<FactHandler<Name>> {
  return SetMetadata(SUBSCRIPTION, { fact, consumer } satisfies SubscriptionMetadata);
}
