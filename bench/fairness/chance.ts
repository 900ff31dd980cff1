import { createHash } from 'node:crypto';

/** Seeded draws for links and hands. */
export class Chance {
  private draws = 0;

  constructor(private readonly seed: string) {}

  uniform(): number {
    return (createHash('md5').update(`${this.seed} ${this.draws++}`).digest().readUInt32BE() + 0.5) / 2 ** 32;
  }

  exponential(mean: number): number {
    return -mean * Math.log(this.uniform());
  }

  /** A person's reaction: normal (330, 35 ms) plus exponential (70 ms). */
  reactionMs(): number {
    const normal = Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
    return 330 + 35 * normal + this.exponential(70);
  }
}
