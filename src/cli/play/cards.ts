import { type Card, JOKER } from '../../client';
import { type Line, type Style, styled } from './text';

const CARDS_SHOWN = 6;
const SUITS: Record<string, string> = { S: '♠', H: '♥', D: '♦', C: '♣' };

function faceOf(card: Card): [rank: string, suit: string] {
  return card === JOKER ? ['Jk', '★'] : [card.charAt(0).replace('T', '10'), SUITS[card.charAt(1)] ?? '?'];
}

export function inARow(cards: readonly Card[]): string {
  return cards.map((card) => faceOf(card).join('')).join(' ');
}

/** A fan that grows to the left, so that the top card is always in the same place. */
export function fan(cards: Card[], faded: boolean): Line[] {
  const shown = cards.slice(-CARDS_SHOWN);
  const indent = ' '.repeat(2 + 4 * (CARDS_SHOWN - Math.max(1, shown.length)));
  if (shown.length === 0) {
    const outline = ['┌╌╌╌╌╌╌╌┐', '╎       ╎', '╎       ╎', '╎       ╎', '└╌╌╌╌╌╌╌┘'];
    return outline.map((row) => [indent, styled('dim', row)]);
  }
  const faces = shown.map((card, index): Line[] => {
    const [rank, suit] = faceOf(card);
    const ink: Style = faded ? 'dim' : /[HD]$/.test(card) ? 'redCard' : 'blackCard';
    const edge: Style = faded ? 'dim' : 'edge';
    const top = index === shown.length - 1;
    const rows = top
      ? [rank.padEnd(7), `${suit}  ${suit}   `, rank.padStart(7)]
      : [rank.padEnd(3), `${suit}  `, '   '];
    return [
      [styled(edge, top ? '┌───────┐' : '┌───')],
      ...rows.map((row) => [styled(edge, '│'), styled(ink, row), styled(edge, top ? '│' : '')]),
      [styled(edge, top ? '└───────┘' : '└───')],
    ];
  });
  return [0, 1, 2, 3, 4].map((row) => [indent, ...faces.flatMap((face) => face[row] ?? [])]);
}
