import type { LeaveReason, Match, MatchEvent, SlapAnswer } from '../../client';
import { counted, type Line, shorten, spaced, styled } from './text';

const LEAVES: Record<LeaveReason, string> = {
  wrong_slap: 'slapped wrongly with no cards: out for good',
  resigned: 'resigned',
  forfeited: 'forfeited by not laying',
};

export function nameOf(match: Match, seat: number, mySeat: number | null): string {
  return seat === mySeat ? 'You' : shorten(match.seats[seat]?.user.displayName ?? `Seat ${seat}`, 20);
}

function ms(value: number): string {
  return `${value < 10 ? Number(value.toFixed(1)) : Math.round(value)} ms`;
}

function win({ data }: MatchEvent<'pile.won'>, name: (seat: number) => string): string {
  const [first, second] = data.slaps ?? [];
  const took = `${name(data.seat)} took ${counted(data.cards, 'card')}`;
  if (!first)
    return `${took}: ${data.reason === 'challenge' ? 'the challenge was not met' : 'nobody could answer'}`;
  const slap = `${took}: ${(data.slapRules ?? []).map(spaced).join(', ')} in ${ms(first.reactionMs)}`;
  if (!second) return slap;
  const margin = second.reactionMs - first.reactionMs;
  const rival = name(second.seat).replace(/^You$/, 'you');
  return margin > 0 ? `${slap}, ${ms(margin)} ahead of ${rival}` : `${slap}, on a draw with ${rival}`;
}

/** What the log says of an event, if anything. */
export function describeEvent(event: MatchEvent, match: Match, mySeat: number | null): Line | null {
  const name = (seat: number): string => nameOf(match, seat, mySeat);
  const mine = 'seat' in event.data && event.data.seat === mySeat;
  switch (event.event) {
    case 'pile.won':
      return [mine ? styled('green', win(event, name)) : win(event, name)];
    case 'slap.wrong': {
      const text = `${name(event.data.seat)} slapped wrongly and burned ${counted(event.data.burned, 'card')}`;
      return [mine ? styled('red', text) : text];
    }
    case 'seat.left':
      return [`${name(event.data.seat)} ${LEAVES[event.data.reason] ?? 'left'}`];
    case 'card.played':
      return mine && event.data.auto
        ? [styled('yellow', 'You took too long, so your card was laid for you')]
        : null;
    default:
      return null;
  }
}

/** A late slap has no event, so its ack is all there is to show. `winnerMs` is the reaction that took the pile, if one did. */
export function describeLateSlap(reactionMs: SlapAnswer['reactionMs'], winnerMs?: number): Line {
  const by = winnerMs !== undefined && reactionMs > winnerMs ? `${ms(reactionMs - winnerMs)} ` : '';
  return [styled('yellow', `You slapped in ${ms(reactionMs)}: ${by}too late`)];
}
