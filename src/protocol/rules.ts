export const SLAP_RULES = [
  'double',
  'sandwich',
  'marriage',
  'tens',
  'top_bottom',
  'four_in_a_row',
  'joker',
] as const;
export type SlapRule = (typeof SLAP_RULES)[number];

export const PRESET_NAMES = ['classic', 'everything', 'quick', 'beggar_my_neighbour'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export interface Rules {
  slapRules: SlapRule[];
  penaltyCards: number;
  timeLimitMs: number;
  paceMs: number;
  collectMs: number;
  turnMs: number;
  maxAutoPlays: number;
}
