import type { EmoteFrame, LeaveReason, Match, MatchEvent, Reaction, SlapAnswer } from '../../client';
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

export function handicapOf(match: Match, seat: number | null): number {
  return match.seats[seat ?? -1]?.handicapMs ?? 0;
}

/** The time by which a slap is ranked. */
export function rankedMs(match: Match, { seat, reactionMs }: Reaction): number {
  return reactionMs + handicapOf(match, seat);
}

function win({ data }: MatchEvent<'pile.won'>, match: Match, name: (seat: number) => string): string {
  const [first, second] = data.slaps ?? [];
  const took = `${name(data.seat)} took ${counted(data.cards, 'card')}`;
  if (!first)
    return `${took}: ${data.reason === 'challenge' ? 'the challenge was not met' : 'nobody could answer'}`;
  const handicapMs = handicapOf(match, first.seat);
  const time = `${ms(first.reactionMs)}${handicapMs > 0 ? ` + ${handicapMs}` : ''}`;
  const slap = `${took}: ${(data.slapRules ?? []).map(spaced).join(', ')} in ${time}`;
  if (!second) return slap;
  const margin = rankedMs(match, second) - rankedMs(match, first);
  const rival = name(second.seat).replace(/^You$/, 'you');
  return margin > 0 ? `${slap}, ${ms(margin)} ahead of ${rival}` : `${slap}, on a draw with ${rival}`;
}

/** What the log says of an event, if anything. */
export function describeEvent(event: MatchEvent, match: Match, mySeat: number | null): Line | null {
  const name = (seat: number): string => nameOf(match, seat, mySeat);
  const mine = 'seat' in event.data && event.data.seat === mySeat;
  switch (event.event) {
    case 'pile.won':
      return [mine ? styled('green', win(event, match, name)) : win(event, match, name)];
    case 'slap.wrong': {
      const { seat, burned } = event.data;
      const text = `${name(seat)} slapped wrongly${burned > 0 ? ` and burned ${counted(burned, 'card')}` : ''}`;
      return [mine ? styled('red', text) : text];
    }
    case 'seat.left':
      return [`${name(event.data.seat)} ${LEAVES[event.data.reason] ?? 'left'}`];
    case 'card.played':
      return mine && event.data.auto
        ? [styled('yellow', 'You took too long, so your card was laid for you')]
        : null;
    case 'match.resumed':
      return [
        match.pile.cards.length > 0 ? 'Resumed. Cards laid before the pause cannot be slapped' : 'Resumed',
      ];
    default:
      return null;
  }
}

export function describeEmote(
  { seat, emote }: EmoteFrame['data'],
  match: Match,
  mySeat: number | null,
): Line {
  return [styled('cyan', `${nameOf(match, seat, mySeat)}: ${spaced(emote)}`)];
}

/** A late slap has no event, so its ack is all there is to show. `winnerMs` is the reaction to beat, if a slap took the pile. */
export function describeLateSlap(reactionMs: SlapAnswer['reactionMs'], winnerMs?: number): Line {
  const by = winnerMs !== undefined && reactionMs > winnerMs ? `${ms(reactionMs - winnerMs)} ` : '';
  return [styled('yellow', `You slapped in ${ms(reactionMs)}: ${by}too late`)];
}
