import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 1;
const ITEMS_BETWEEN_LOOKS = 32;

/** A loop that lets sockets be read every millisecond, since event-loop lag is noise in every slap. */
export async function forEachInSlices<Item>(
  items: Iterable<Item>,
  visit: (item: Item, index: number) => void,
): Promise<void> {
  let index = 0;
  let sliceEnds = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item, index++);
    if (index % ITEMS_BETWEEN_LOOKS === 0 && performance.now() > sliceEnds) {
      await nextTurn();
      sliceEnds = performance.now() + SLICE_MS;
    }
  }
}
