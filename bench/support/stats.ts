/** By nearest rank, so it is always a value that was seen. NaN if there are none. */
export function percentile(values: readonly number[], percent: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.max(0, Math.ceil((percent * sorted.length) / 100) - 1)] ?? NaN;
}

export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The median of each figure, over the repeats that have it. */
export function medians<Name extends string>(
  repeats: readonly Partial<Record<Name, number>>[],
): Partial<Record<Name, number>> {
  const names = new Set(repeats.flatMap((figures) => Object.keys(figures) as Name[]));
  const result: Partial<Record<Name, number>> = {};
  for (const name of names) result[name] = median(repeats.flatMap((figures) => figures[name] ?? []));
  return result;
}

/** The list started `turn` places further on, so that nobody always goes first. */
export function rotated<Item>(items: readonly Item[], turn: number): Item[] {
  const start = turn % items.length;
  return [...items.slice(start), ...items.slice(0, start)];
}
