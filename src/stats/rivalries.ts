import type { Finisher } from './scorecard';

/** A row of HeadToHead, or an amount to add to one. */
export interface Rivalry {
  userId: string;
  opponentId: string;
  matches: number;
  wins: number;
  losses: number;
}

/** Adds up who finished ahead of whom. */
export class Rivalries {
  private readonly byPair = new Map<string, Rivalry>();

  /** Counts one match from the side of `player`, who is one of `finishers`. */
  add(player: Finisher, finishers: readonly Finisher[]): void {
    for (const opponent of finishers.filter(({ seat }) => seat !== player.seat)) {
      const [userId, opponentId] = [player.user.id, opponent.user.id];
      const pair = `${userId} ${opponentId}`;
      const rivalry = this.byPair.get(pair) ?? { userId, opponentId, matches: 0, wins: 0, losses: 0 };
      rivalry.matches += 1;
      if (player.place < opponent.place) rivalry.wins += 1;
      if (player.place > opponent.place) rivalry.losses += 1;
      this.byPair.set(pair, rivalry);
    }
  }

  rows(): Rivalry[] {
    return [...this.byPair.values()];
  }
}
