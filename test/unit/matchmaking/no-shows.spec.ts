import { carryoverFrom, cooldownAfter } from '../../../src/matchmaking/no-shows';
import type { EndReason, Match, SeatStatus } from '../../../src/protocol';

const ENDED_AT = 10_000_000;
const last = {
  userId: 'seat0',
  queue: 'duel',
  noShows: 1,
  waitingSince: new Date(ENDED_AT - 25_000),
  expiresAt: new Date(ENDED_AT),
};

function ended(reason: EndReason, ...statuses: SeatStatus[]) {
  return {
    result: { reason },
    startedAt: statuses.includes('playing') ? new Date(0).toISOString() : null,
    endedAt: new Date(ENDED_AT).toISOString(),
    seats: statuses.map((status, seat) => ({ status, user: { id: `seat${seat}` } })),
  } as Match;
}

const after = (match: Match | null, laterMs = 1_000, queue = 'duel') =>
  carryoverFrom(last, match, queue, ENDED_AT + laterMs);

it('doubles the cooldown up to five minutes', () => {
  expect([1, 2, 3, 6, 5_000].map(cooldownAfter)).toEqual([10_000, 20_000, 40_000, 300_000, 300_000]);
});

it.each(['waiting', 'left'] as const)('counts a seat that was %s as a no-show', (status) => {
  const match = ended('not_ready', status, 'ready');
  expect(after(match)).toEqual({ noShows: 2, cooldownMs: 19_000, waitedMs: 0 });
  expect(after(match, 20_000)).toEqual({ noShows: 2, cooldownMs: 0, waitedMs: 0 });
});

it.each([
  ['was ready', ended('not_ready', 'ready', 'waiting')],
  ['still had time when another resigned', ended('not_ready', 'waiting', 'left')],
  ['lost its match to the server', ended('server_error', 'waiting', 'waiting')],
])('keeps the wait of a seat that %s, in the same queue', (_, match) => {
  expect(after(match)).toEqual({ noShows: 1, cooldownMs: 0, waitedMs: 25_000 });
  expect(after(match, 1_000, 'table').waitedMs).toBe(0);
});

it('forgets no-shows after a dealt match or an hour away, but not after a cancel', () => {
  expect(after(ended('last_seat', 'left', 'playing')).noShows).toBe(0);
  expect(after(ended('not_ready', 'waiting', 'ready'), 3_600_001).noShows).toBe(0);
  expect(after(null).noShows).toBe(1);
});
