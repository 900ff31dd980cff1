import type { LogEvent } from '../../core/engine';

/** The values of each field, for the events that have the same type and the same fields. */
type Group = Record<string, unknown[]>;

/** Events with like values side by side, which compress better. `order` gives each event's group. */
export interface Columns {
  order: number[];
  groups: Group[];
}

export function toColumns(events: readonly LogEvent[]): Columns {
  const found = new Map<string, { index: number; group: Group }>();
  const order = events.map((event) => {
    const fields = Object.entries<unknown>(event).filter(([, value]) => value !== undefined);
    const shape = `${event.type} ${fields.map(([name]) => name).join()}`;
    const entry = found.get(shape) ?? { index: found.size, group: {} };
    found.set(shape, entry);
    for (const [name, value] of fields) (entry.group[name] ??= []).push(value);
    return entry.index;
  });
  return { order, groups: [...found.values()].map(({ group }) => group) };
}

export function fromColumns({ order, groups }: Columns): object[] {
  const taken = groups.map(() => 0);
  return order.map((index) => {
    const [event, row] = [{} as Record<string, unknown>, taken[index] ?? 0];
    taken[index] = row + 1;
    for (const [name, values] of Object.entries(groups[index] ?? {})) event[name] = values[row];
    return event;
  });
}
