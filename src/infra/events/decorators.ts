import { SetMetadata } from '@nestjs/common';
import type { HandlerDecorator } from '../hooks/discovery';
import type { Transaction } from '../postgres/queries';
import type { Facts, Signals } from './event-map';

export const ON_SIGNAL = 'rottesmell:on-signal';
export const ON_FACT = 'rottesmell:on-fact';

export interface FactSubscription {
  fact: keyof Facts;
  consumer: string;
  takesBatch: boolean;
}

/** Every `@OnFact` that has been loaded. */
export const SUBSCRIPTIONS: FactSubscription[] = [];

export type SignalHandler<Name extends keyof Signals> = (signal: Signals[Name]) => void | Promise<void>;

/** What it writes through `tx` commits together with the consumer's checkpoint. */
export type FactHandler<Name extends keyof Facts> = (fact: Facts[Name], tx: Transaction) => Promise<void>;

/** As a `FactHandler`, for several facts in order. If it stops early, it says how many it has handled. */
export type BatchHandler<Name extends keyof Facts> = (
  facts: readonly Facts[Name][],
  tx: Transaction,
) => Promise<number> | Promise<void>;

/** Calls a provider's method for each signal of this name. */
export function OnSignal<Name extends keyof Signals>(signal: Name): HandlerDecorator<SignalHandler<Name>> {
  return SetMetadata(ON_SIGNAL, signal);
}

function subscribe<Handler>(subscription: FactSubscription): HandlerDecorator<Handler> {
  SUBSCRIPTIONS.push(subscription);
  return SetMetadata(ON_FACT, subscription);
}

/** Makes a provider's method a durable consumer. Its checkpoint is stored under `consumer`, so never rename that. */
export function OnFact<Name extends keyof Facts>(
  fact: Name,
  consumer: string,
): HandlerDecorator<FactHandler<Name>> {
  return subscribe({ fact, consumer, takesBatch: false });
}

/**
 * As `@OnFact`, with a batch at a time. Batches run side by side, so a handler that writes rows which other keys
 * share, such as work, takes this form and writes them in one statement. Otherwise two batches could deadlock.
 */
export function OnFacts<Name extends keyof Facts>(
  fact: Name,
  consumer: string,
): HandlerDecorator<BatchHandler<Name>> {
  return subscribe({ fact, consumer, takesBatch: true });
}

/** A batch takes no further fact after this long, so that slow handlers stay within the transaction's time limit. */
const BATCH_MS = 1_000;

export function oneByOne<Name extends keyof Facts>(handle: FactHandler<Name>): BatchHandler<Name> {
  return async (facts, tx): Promise<number> => {
    const stopAt = performance.now() + BATCH_MS;
    for (const [index, fact] of facts.entries()) {
      await handle(fact, tx);
      if (performance.now() > stopAt) return index + 1;
    }
    return facts.length;
  };
}
