const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5_000;

/** Doubles with each failure. Half of it is random, so that a node's clients do not all return at once. */
export function backOffMs(failures: number): number {
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve: (value: Value) => void;
  reject: (error: Error) => void;
}

/** Its rejection is an error only for those who wait for it. */
export function deferred<Value = void>(): Deferred<Value> {
  const parts = {} as Deferred<Value>;
  parts.promise = new Promise<Value>((resolve, reject) => Object.assign(parts, { resolve, reject }));
  parts.promise.catch(() => undefined);
  return parts;
}
