import type { StoredFact } from './fact-log';

/**
 * Of a consumer's unhandled facts, oldest first, those after `start` that may be handled now. A fact waits if it
 * shares a key with one up to `start`, or with one that waits. A fact without keys counts as having every key.
 */
export function readyAfter<Fact extends Omit<StoredFact, 'fact'>>(
  start: bigint,
  unhandled: readonly Fact[],
): Fact[] {
  const waiting = new Set<number>();
  const ready: Fact[] = [];
  for (const fact of unhandled) {
    const { position, keys } = fact;
    const waits = keys.length === 0 ? waiting.size > 0 : keys.some((key) => waiting.has(key));
    if (position > start && !waits) ready.push(fact);
    else if (keys.length === 0) break;
    else for (const key of keys) waiting.add(key);
  }
  return ready;
}
