/** A command may cross its match's end on the way, so numbers outlast their subscriptions: this many at least. */
const KEPT = 16;

/** The numbers by which a compact socket names its matches. No number is ever given to a second match. */
export class MatchNumbers {
  private readonly matchIds = new Map<number, string>();
  private last = 0;

  constructor(private readonly subscriptions: ReadonlyMap<string, unknown>) {}

  matchIdOf(number: number): string | undefined {
    return this.matchIds.get(number);
  }

  assign(matchId: string): number {
    const { matchIds, subscriptions } = this;
    for (const [number, known] of matchIds) if (known === matchId) return number;
    for (const [number, known] of matchIds) {
      if (matchIds.size < subscriptions.size + KEPT) break;
      if (!subscriptions.has(known)) matchIds.delete(number);
    }
    matchIds.set(++this.last, matchId);
    return this.last;
  }
}
