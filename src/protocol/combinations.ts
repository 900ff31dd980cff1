import { type Card, JOKER, rankOf, RANKS } from './cards';
import type { PileCard } from './match';
import type { SlapRule } from './rules';

/** The live cards up to the slapped one, bottom first. */
type Run = readonly Card[];

const ACE_LOW = `A${RANKS.slice(0, -1)}`;

/** The rank `depth` cards under the slapped one; null for a joker, or past the bottom. */
function rankAt(run: Run, depth: number): string | null {
  const card = run.at(-1 - depth);
  return card === undefined ? null : rankOf(card);
}

function matchesRankAt(run: Run, depth: number): boolean {
  return depth > 0 && rankAt(run, 0) !== null && rankAt(run, 0) === rankAt(run, depth);
}

/** The top `length` ranks as one word, bottom first. A gap shows as `?`, which no rule accepts. */
function spell(run: Run, length: number): string {
  return Array.from({ length }, (_, index) => rankAt(run, length - 1 - index) ?? '?').join('');
}

function isStraight(ranks: string): boolean {
  return RANKS.includes(ranks) || ACE_LOW.includes(ranks);
}

/** An ace is 1. Faces and jokers are NaN, so that no sum with them is ten. */
function pipsOf(rank: string | null): number {
  const pips = rank === null ? 0 : ACE_LOW.indexOf(rank) + 1;
  return pips >= 1 && pips <= 10 ? pips : NaN;
}

const COMBINATIONS: Readonly<Record<SlapRule, (run: Run) => boolean>> = {
  double: (run) => matchesRankAt(run, 1),
  sandwich: (run) => matchesRankAt(run, 2),
  marriage: (run) => ['QK', 'KQ'].includes(spell(run, 2)),
  tens: (run) => pipsOf(rankAt(run, 0)) + pipsOf(rankAt(run, 1)) === 10,
  top_bottom: (run) => matchesRankAt(run, run.length - 1),
  four_in_a_row: (run) => isStraight(spell(run, 4)) || isStraight([...spell(run, 4)].reverse().join('')),
  joker: (run) => run.at(-1) === JOKER,
};

/** Which of `slapRules` the card with this number completed when it was laid. */
export function combinationsAt(
  pile: readonly PileCard[],
  number: number,
  slapRules: readonly SlapRule[],
): SlapRule[] {
  const run = pile.filter((laid) => laid.number <= number).map((laid) => laid.card);
  return slapRules.filter((rule) => COMBINATIONS[rule](run));
}
