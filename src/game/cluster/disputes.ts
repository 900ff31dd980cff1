import type { Actor } from '../actor/actor';

/** Long enough for the players of a match to reconnect after a crash. */
const DISPUTE_WINDOW_MS = 60_000;

/** One player's word alone would be a way out of a losing match. */
const WITNESSES = 2;

/** When every node has died, none can say whether Redis lost writes as well. Only then are the players asked. */
export class Disputes {
  private readonly open = new WeakMap<Actor, { until: number; witnesses: Set<string> }>();

  allow(actor: Actor): void {
    this.open.set(actor, { until: actor.now() + DISPUTE_WINDOW_MS, witnesses: new Set() });
  }

  /** The user says that it has seen the match reach `seq`. Returns whether the match is ended for it. */
  hear(actor: Actor, userId: string, seq: number): boolean {
    const dispute = this.open.get(actor);
    const { seats } = actor.referee.record.state;
    const people = actor.setup.users.filter(({ houseBot }, seat) => !houseBot && seats[seat]?.left === null);
    if (!dispute || actor.now() > dispute.until || seq <= actor.seq) return false;
    if (!people.some(({ id }) => id === userId)) return false;
    if (dispute.witnesses.add(userId).size < Math.min(WITNESSES, people.length)) return false;
    actor.referee.demand('abandon');
    actor.pump();
    return true;
  }
}
