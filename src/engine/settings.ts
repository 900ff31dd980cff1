import { type Rules, SLAP_RULES } from '../protocol';

export const SEAT_RANGE = { min: 2, max: 12 } as const;
export const FIXED_HAND_RANGE = { min: 1, max: 54 } as const;

/** Some deals never end, so a match stops at the first pile won after this many cards. */
export const CARD_LIMIT = 20_000;

/** A match also stops when its log has this many events: cards, slaps, piles and the rest. That bounds its replay. */
export const LOG_LIMIT = 60_000;

export const RULE_RANGES = {
  penaltyCards: { min: 1, max: 2 },
  timeLimitMs: { min: 1_000, max: 7_200_000 },
  paceMs: { min: 0, max: 5_000 },
  collectMs: { min: 0, max: 5_000 },
  turnMs: { min: 50, max: 600_000 },
  maxAutoPlays: { min: 1, max: 100_000 },
} as const;

/** `base` with whatever `changes` sets. Slap rules come out once each, in their usual order. */
export function amendRules(base: Readonly<Rules>, changes: Partial<Rules> = {}): Rules {
  const slapRules = changes.slapRules ?? base.slapRules;
  return {
    slapRules: SLAP_RULES.filter((rule) => slapRules.includes(rule)),
    penaltyCards: changes.penaltyCards ?? base.penaltyCards,
    timeLimitMs: changes.timeLimitMs ?? base.timeLimitMs,
    paceMs: changes.paceMs ?? base.paceMs,
    collectMs: changes.collectMs ?? base.collectMs,
    turnMs: changes.turnMs ?? base.turnMs,
    maxAutoPlays: changes.maxAutoPlays ?? base.maxAutoPlays,
  };
}
