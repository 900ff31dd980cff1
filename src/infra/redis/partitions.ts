import { crc32 } from 'node:zlib';
import { newCheckedId } from '../ids';

/**
 * The hash tags of a cluster's partitions. Each falls in its own 48th of the slots, so that primaries with equal
 * ranges of slots get equal shares. Keys are named after them, so the list never changes.
 */
export const PARTITION_TAGS: readonly number[] = [
  14, 18, 346, 29, 3, 122, 171, 65, 166, 54, 157, 43, 11, 19, 343, 28, 2, 123, 68, 64, 163, 55, 222, 42, 12,
  111, 119, 137, 23, 9, 173, 218, 78, 52, 49, 41, 13, 264, 118, 136, 22, 8, 172, 219, 79, 57, 48, 44,
];

/** Names keys so that those which one script touches lie on one primary. A single Redis is one partition, with no tag. */
export class Partitions {
  readonly count: number;

  constructor(
    private readonly prefix: string,
    readonly tagged: boolean,
  ) {
    this.count = tagged ? PARTITION_TAGS.length : 1;
  }

  indexOf(id: string): number {
    return this.tagged ? crc32(id) % this.count : 0;
  }

  /** A new id that falls in that partition. */
  newId(prefix: string, index: number): string {
    let id = newCheckedId(prefix);
    while (this.indexOf(id) !== index) id = newCheckedId(prefix);
    return id;
  }

  /** The name of a key or channel in that partition. */
  name(index: number, name: string): string {
    return this.tagged ? `${this.prefix}:{${PARTITION_TAGS[index]}}:${name}` : `${this.prefix}:${name}`;
  }

  map<Item>(make: (index: number) => Item): Item[] {
    return Array.from({ length: this.count }, (_, index) => make(index));
  }

  /** The item that belongs to an id's partition, from a list that `map` made. */
  pick<Item>(items: readonly Item[], id: string): Item {
    return items[this.indexOf(id)] as Item;
  }
}
