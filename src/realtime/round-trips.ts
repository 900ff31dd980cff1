import { toTenths } from '../game/arbiter';

const WINDOW = 20;

/** A fresh socket is pinged back to back until it has this many samples. */
const WARM = 16;

/** One connection's recent round trips. With none yet, it is credited with nothing. */
export class RoundTrips {
  medianMs = 0;
  /** About the 90th percentile: how much delay a client's own `reactionMs` may explain. */
  allowanceMs = 0;
  private readonly samples: number[] = [];

  get warm(): boolean {
    return this.samples.length >= WARM;
  }

  add(roundTripMs: number): void {
    if (this.samples.push(roundTripMs) > WINDOW) this.samples.shift();
    const sorted = Float64Array.from(this.samples).sort();
    const at = (index: number): number => sorted[Math.floor(index)] ?? 0;
    this.medianMs = toTenths((at((sorted.length - 1) / 2) + at(sorted.length / 2)) / 2);
    this.allowanceMs = toTenths(at(sorted.length * 0.9));
  }
}
