import { createHash } from 'node:crypto';

/** Seeded choices. */
export class Dice {
  private rolls = 0;

  constructor(private readonly seed: string) {}

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  private next(): number {
    return createHash('sha256').update(`${this.seed} ${this.rolls++}`).digest().readUInt32BE() / 2 ** 32;
  }
}
