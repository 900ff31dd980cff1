import type { PresetName, Rules } from '../protocol';

const classic: Rules = {
  slapRules: ['double', 'sandwich'],
  penaltyCards: 1,
  timeLimitMs: 7_200_000,
  paceMs: 600,
  collectMs: 1_200,
  turnMs: 10_000,
  maxAutoPlays: 6,
};

/** Clients rely on these: a preset never changes. */
export const PRESETS: Readonly<Record<PresetName, Readonly<Rules>>> = {
  classic,
  everything: {
    ...classic,
    slapRules: ['double', 'sandwich', 'marriage', 'tens', 'top_bottom', 'four_in_a_row', 'joker'],
    penaltyCards: 2,
  },
  quick: { ...classic, timeLimitMs: 180_000 },
  beggar_my_neighbour: { ...classic, slapRules: [] },
};
