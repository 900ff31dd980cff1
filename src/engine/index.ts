// By name, because `export *` compiles to a slow getter, and every play passes through here.
export { chancesGivenBy, dealOut, newDeck } from './cards';
export { type Command, type Decision, isRefusal, type Refusal } from './commands';
export { awaitsDeal, decide, isTimeUp } from './decide';
export { isPlayedOut } from './ending';
export { evolve, fold } from './evolve';
export type { LogEvent, Verdict } from './log';
export { amendRules, CARD_LIMIT, FIXED_HAND_RANGE, LOG_LIMIT, RULE_RANGES, SEAT_RANGE } from './settings';
export { initialState, isInPile, seatOf, turnDeadline } from './state';
export type { MatchSetup, MatchState, Race, RacingSlap, SeatState } from './state';
export { publicEvent, publicMatch, revealedEvent } from './view';
