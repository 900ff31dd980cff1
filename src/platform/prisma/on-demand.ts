import type { Transaction } from './prepared';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Stands for a Prisma transaction that `open` is asked for only when one of its methods is called. */
export function onDemand(open: () => Promise<Transaction>): Transaction {
  const methodOf = (name: string, model?: string) => {
    return async (...args: unknown[]): Promise<unknown> => {
      const tx = (await open()) as unknown as Methods & Record<string, Methods>;
      return (model === undefined ? tx : tx[model])?.[name]?.(...args);
    };
  };
  const member = (_: object, name: string | symbol): unknown => {
    // With a `then` it would be taken for a promise.
    if (typeof name !== 'string' || name === 'then') return undefined;
    if (name.startsWith('$')) return methodOf(name);
    return new Proxy({}, { get: (_, method: string) => methodOf(method, name) });
  };
  return new Proxy({}, { get: member }) as Transaction;
}
