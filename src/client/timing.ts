const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5_000;

export interface WaitOptions {
  signal?: AbortSignal;
}

/** Doubles with each failure. Half of it is random, so that a node's clients do not all return at once. */
export function backOffMs(failures: number): number {
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Settles as `promise` does, or rejects with the signal's reason if that aborts first. */
export function abortable<Value>(
  promise: Promise<Value>,
  ...signals: (AbortSignal | undefined)[]
): Promise<Value> {
  const signal = anySignal(...signals);
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Always a new signal, because Node warns of a leak when one signal has over ten listeners. */
export function anySignal(...signals: (AbortSignal | undefined)[]): AbortSignal {
  return AbortSignal.any(signals.filter((signal) => signal !== undefined));
}

export function sleep(ms: number, ...signals: (AbortSignal | undefined)[]): Promise<void> {
  const elapsed = deferred();
  const timer = setTimeout(elapsed.resolve, ms);
  return abortable(elapsed.promise, ...signals).finally(() => clearTimeout(timer));
}

export interface Deferred<Value> {
  promise: Promise<Value>;
  resolve: (value: Value) => void;
  reject: (error: Error) => void;
}

/** A rejection that nobody awaits is not reported as unhandled. */
export function deferred<Value = void>(): Deferred<Value> {
  const parts = {} as Deferred<Value>;
  parts.promise = new Promise<Value>((resolve, reject) => Object.assign(parts, { resolve, reject }));
  parts.promise.catch(() => undefined);
  return parts;
}
