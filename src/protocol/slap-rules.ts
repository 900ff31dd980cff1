import { type Card, JOKER, rankOf, RANKS } from './cards';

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

interface SlapRuleDefinition {
  /** Whether the cards end in this combination. */
  matches(run: Run): boolean;
  /** How many times longer than a double it takes to spot. House bots are slower on it, and miss it more. */
  difficulty: number;
}

/** A new slap rule is one more entry here. The API lists them in this order, so add it at the end. */
const DEFINITIONS = {
  double: { matches: (run) => matchesRankAt(run, 1), difficulty: 1 },
  sandwich: { matches: (run) => matchesRankAt(run, 2), difficulty: 1.15 },
  marriage: { matches: (run) => ['QK', 'KQ'].includes(spell(run, 2)), difficulty: 1.1 },
  tens: { matches: (run) => pipsOf(rankAt(run, 0)) + pipsOf(rankAt(run, 1)) === 10, difficulty: 1.3 },
  top_bottom: { matches: (run) => matchesRankAt(run, run.length - 1), difficulty: 1.35 },
  four_in_a_row: {
    matches: (run) => isStraight(spell(run, 4)) || isStraight([...spell(run, 4)].reverse().join('')),
    difficulty: 1.45,
  },
  joker: { matches: (run) => run.at(-1) === JOKER, difficulty: 0.85 },
} satisfies Record<string, SlapRuleDefinition>;

export type SlapRule = keyof typeof DEFINITIONS;
export const SLAP_RULES = Object.keys(DEFINITIONS) as readonly SlapRule[];

export function difficultyOf(rule: SlapRule): number {
  return DEFINITIONS[rule].difficulty;
}

/** Which of `slapRules` the card with this number completed when it was laid. */
export function combinationsAt(
  pile: readonly { number: number; card: Card }[],
  number: number,
  slapRules: readonly SlapRule[],
): SlapRule[] {
  const run = pile.filter((laid) => laid.number <= number).map((laid) => laid.card);
  return slapRules.filter((rule) => DEFINITIONS[rule].matches(run));
}
