import { SetMetadata } from '@nestjs/common';
import type { HandlerDecorator } from '../hooks/discovery';
import type { Transaction } from '../postgres/queries';
import type { Facts, Signals } from './event-map';

export const ON_SIGNAL = 'rottesmell:on-signal';
export const ON_FACT = 'rottesmell:on-fact';

export interface FactSubscription {
  fact: keyof Facts;
  consumer: string;
}

/** Every `@OnFact` that has been loaded. */
export const SUBSCRIPTIONS: FactSubscription[] = [];

export type SignalHandler<Name extends keyof Signals> = (signal: Signals[Name]) => void | Promise<void>;

/** What it writes through `tx` commits together with the consumer's checkpoint. */
export type FactHandler<Name extends keyof Facts> = (fact: Facts[Name], tx: Transaction) => Promise<void>;

/** Calls a provider's method for each signal of this name. */
export function OnSignal<Name extends keyof Signals>(signal: Name): HandlerDecorator<SignalHandler<Name>> {
  return SetMetadata(ON_SIGNAL, signal);
}

/** Makes a provider's method a durable consumer. Its checkpoint is stored under `consumer`, so never rename that. */
export function OnFact<Name extends keyof Facts>(
  fact: Name,
  consumer: string,
): HandlerDecorator<FactHandler<Name>> {
  SUBSCRIPTIONS.push({ fact, consumer });
  return SetMetadata(ON_FACT, { fact, consumer } satisfies FactSubscription);
}
