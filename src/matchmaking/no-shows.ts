import type { TicketRow } from '../platform';
import type { Match } from '../protocol';

const FIRST_COOLDOWN_MS = 10_000;
const LONGEST_COOLDOWN_MS = 300_000;

/** After this long away from the queues, a player starts afresh. */
const MEMORY_MS = 3_600_000;

/** What a player's last ticket means for the next. */
export interface Carryover {
  /** Matches missed since the last one that was dealt. */
  noShows: number;
  /** How much longer they must stay out of the queues. */
  cooldownMs: number;
  /** The wait that the next ticket starts with. */
  waitedMs: number;
}

const CLEAN: Carryover = { noShows: 0, cooldownMs: 0, waitedMs: 0 };

export function cooldownAfter(noShows: number): number {
  return Math.min(LONGEST_COOLDOWN_MS, FIRST_COOLDOWN_MS * 2 ** (noShows - 1));
}

/** A resignation ends the match at once, so those who were not ready yet are not to blame. */
function isToBlame({ result, seats }: Match, userId: string): boolean {
  if (result?.reason !== 'not_ready') return false;
  const fault = seats.some(({ status }) => status === 'left') ? 'left' : 'waiting';
  return seats.some(({ user, status }) => user.id === userId && status === fault);
}

/** Derived when it is needed and never pushed, so neither a quick player nor a dying node can outrun it. */
export function carryoverFrom(
  last: Pick<TicketRow, 'userId' | 'queue' | 'noShows' | 'waitingSince' | 'expiresAt'> | null,
  match: Match | null,
  queue: string,
  now: number,
): Carryover {
  if (!last || now - last.expiresAt.getTime() > MEMORY_MS || match?.startedAt) return CLEAN;
  if (!match?.endedAt) return { ...CLEAN, noShows: last.noShows };
  const endedAt = Date.parse(match.endedAt);
  if (isToBlame(match, last.userId)) {
    const noShows = last.noShows + 1;
    return { ...CLEAN, noShows, cooldownMs: Math.max(0, endedAt + cooldownAfter(noShows) - now) };
  }
  const waitedMs = last.queue === queue ? Math.max(0, endedAt - last.waitingSince.getTime()) : 0;
  return { ...CLEAN, noShows: last.noShows, waitedMs };
}
