import type { Sight } from '../game/actor/referee';
import type { PlayerCommand } from '../game/actor/requests';
import { toTenths } from '../game/arbiter';
import type { BotLevel, Seat } from '../protocol';
import { reactionTo, timeToLay } from './instinct';
import type { Luck } from './luck';

/** Sends a command for a seat, and calls `answered` when it has been answered or refused. */
export type Send = (seat: Seat, command: PlayerCommand, answered: () => void) => void;

/**
 * The house bots at one table. What they do follows from what they see and from their luck, so a
 * new crew can take over at any moment. All it remembers is what it has sent, so as not to repeat it.
 */
export class Crew {
  private readonly lastSlapped = new Map<number, number>();
  private readonly unanswered = new Set<number>();

  constructor(
    private readonly luck: Luck,
    private readonly send: Send,
  ) {}

  /** Sends whatever is due, and returns when to look again if nothing changes before then. */
  act(sight: Sight, now: number): number {
    let wakeAt = Infinity;
    let layer: { seat: Seat; slapsAt: number | null } | undefined;
    for (const seat of sight.match.status === 'ended' ? [] : sight.match.seats) {
      const level = seat.user.houseBot;
      if (!level) continue;
      if (seat.status === 'waiting') this.sendOnce(seat, { type: 'ready' });
      if (seat.status !== 'playing') continue;
      const slapsAt = this.slap(sight, seat, level, now);
      wakeAt = Math.min(wakeAt, slapsAt ?? Infinity);
      if (sight.match.next?.seat === seat.seat) layer = { seat, slapsAt };
    }
    if (!layer) return wakeAt;

    const laysAt = sight.hurried ? now : timeToLay(sight, layer.seat.seat, this.luck, layer.slapsAt);
    if (laysAt > now) return Math.min(wakeAt, laysAt);
    this.sendOnce(layer.seat, { type: 'play', number: sight.match.next?.number });
    return wakeAt;
  }

  /** Slaps the top card if it is time to, or returns when it will be. */
  private slap(
    { match, topShownAt, hurried }: Sight,
    seat: Seat,
    level: BotLevel,
    now: number,
  ): number | null {
    const number = match.pile.cards.at(-1)?.number;
    if (number === undefined || this.lastSlapped.get(seat.seat) === number) return null;
    const reactionMs = reactionTo(match, seat.seat, level, this.luck);
    if (reactionMs === null) return null;
    if (!hurried && topShownAt + reactionMs > now) return topShownAt + reactionMs;

    // At full speed the bots do not wait out their reactions: they state them.
    const link = hurried
      ? { elapsedMs: toTenths(reactionMs), claimedMs: null, roundTripMs: 0, allowanceMs: 0 }
      : null;
    this.lastSlapped.set(seat.seat, number);
    this.send(seat, { type: 'slap', number, link }, () => undefined);
    return null;
  }

  private sendOnce(seat: Seat, command: PlayerCommand): void {
    if (this.unanswered.has(seat.seat)) return;
    this.unanswered.add(seat.seat);
    this.send(seat, command, () => this.unanswered.delete(seat.seat));
  }
}
