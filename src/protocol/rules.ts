import type { SlapRule } from './slap-rules';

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
