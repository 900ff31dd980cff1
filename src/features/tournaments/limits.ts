import type { Capacity } from '../../infra';

/** The players of one tournament, and the unfinished ones that a user may organise and be in. These hold whatever RATE_LIMITS says. */
export const TOURNAMENT_LIMITS = {
  players: 2_000,
  organised: 10,
  organisedInADay: 100,
  entered: 20,
  logEntries: 10_000,
} as const;

/** For how long after its end an organiser may correct a tournament's results. */
export const CORRECTABLE_DAYS = 7;

/** A pause ends by itself after this long. */
export const LONGEST_PAUSE_MS = 30 * 86_400_000;

/** How soon a tournament looks whether players who were busy elsewhere are free. Each look reads its whole field. */
export function lookAgainMs({ playerCount }: { playerCount: number }): number {
  return Math.max(1_000, 2 * playerCount);
}

export const TOURNAMENTS_OF_SOCKET: Capacity = { max: 8, what: 'watched tournaments' };
export const WATCHERS_OF_TOURNAMENT: Capacity = { max: 500, what: 'sockets that watch this tournament' };
