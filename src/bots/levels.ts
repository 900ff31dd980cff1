import type { BotLevel } from '../protocol';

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
