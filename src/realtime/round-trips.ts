import { toTenths } from '../fairness';

const WINDOW = 20;

/** A fresh socket is pinged back to back until it has this many samples. */
const WARM = 16;

/** On a node that keeps stalling, few samples are kept. */
const MAX_WARM_UP_PINGS = 48;

const scratch = new Float64Array(WINDOW);

/** One connection's recent round trips. With none yet, it is credited with nothing. */
export class RoundTrips {
  medianMs = 0;
  /** About the 90th percentile: how much delay a client's own `reactionMs` may explain. */
  allowanceMs = 0;
  private readonly samples = new Array<number>(WINDOW).fill(NaN);
  private count = 0;
  private offered = 0;

  get warm(): boolean {
    return this.count >= WARM || this.offered >= MAX_WARM_UP_PINGS;
  }

  /** A sample that may include a stall of our own is only an upper bound, so it can lower the estimate but not raise it. */
  add(roundTripMs: number, stalled = false): void {
    this.offered += 1;
    if (stalled && this.count > 0 && roundTripMs > this.medianMs) return;
    this.samples[this.count++ % WINDOW] = roundTripMs;
    scratch.set(this.samples);
    // The places that are still empty sort last.
    const sorted = scratch.sort().subarray(0, this.count);
    const at = (index: number): number => sorted[Math.floor(index)] ?? 0;
    this.medianMs = toTenths((at((sorted.length - 1) / 2) + at(sorted.length / 2)) / 2);
    this.allowanceMs = toTenths(at(sorted.length * 0.9));
  }
}
