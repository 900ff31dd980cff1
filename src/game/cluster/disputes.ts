import type { Actor } from '../actor/actor';

/** Long enough for the players of a match to reconnect after a crash. */
const DISPUTE_WINDOW_MS = 60_000;

/**
 * When every node has died, none can say whether Redis lost writes as well. Only then is a player's word
 * taken for it: at any other time it would be a way out of a losing match.
 */
export class Disputes {
  private readonly openUntil = new WeakMap<Actor, number>();

  allow(actor: Actor): void {
    this.openUntil.set(actor, actor.now() + DISPUTE_WINDOW_MS);
  }

  /** The user says that it has seen the match reach `seq`. Returns whether the match is ended for it. */
  hear(actor: Actor, userId: string, seq: number): boolean {
    const { record } = actor.referee;
    const playing = record.state.seats[record.seatOf(userId)]?.left === null;
    if (!playing || seq <= actor.seq || actor.now() > (this.openUntil.get(actor) ?? -Infinity)) return false;
    actor.referee.demand('abandon');
    actor.pump();
    return true;
  }
}
