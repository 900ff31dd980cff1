import type { BotLevel, SlapRule } from '../protocol';

/**
 * A reaction is a normal part plus an exponential tail, the skewed shape that people's have.
 * People take about 220 ms to a plain signal and about 380 ms when they must decide.
 */
export interface Level {
  meanMs: number;
  spreadMs: number;
  tailMs: number;
  /** The share of doubles that it does not see. */
  misses: number;
  /** The share of plain cards that it slaps. */
  blunders: number;
}

export const LEVELS: Readonly<Record<BotLevel, Level>> = {
  easy: { meanMs: 480, spreadMs: 60, tailMs: 140, misses: 0.25, blunders: 0.02 },
  medium: { meanMs: 340, spreadMs: 40, tailMs: 80, misses: 0.1, blunders: 0.01 },
  hard: { meanMs: 250, spreadMs: 25, tailMs: 45, misses: 0.03, blunders: 0.004 },
};

/** How much longer than a double each combination takes to spot. The harder ones are also missed more. */
export const DIFFICULTY: Readonly<Record<SlapRule, number>> = {
  joker: 0.85,
  double: 1,
  marriage: 1.1,
  sandwich: 1.15,
  tens: 1.3,
  top_bottom: 1.35,
  four_in_a_row: 1.45,
};
