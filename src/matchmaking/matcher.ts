import type { QueueDefinition } from '../game/queues';

/** A waiting ticket. A user has at most one, so no group holds anybody twice. */
export interface Candidate {
  readonly rating: number;
  readonly waitingSince: number;
}

export type TableShape = Pick<QueueDefinition, 'seatCount' | 'minSeatCount' | 'fill'>;

/** How often the matcher runs. */
export const PASS_EVERY_MS = 250;

/** How long a table that may start short holds out for more players. */
export const GATHER_MS = 1_000;

/** After this wait, anybody will do. */
export const PATIENCE_MS = 30_000;

const FIRST_GAP = 100;
const GAP_PER_SECOND = 20;

/** The widest spread of ratings that a ticket accepts at its table. */
export function gapAllowedAfter(waitedMs: number): number {
  if (waitedMs >= PATIENCE_MS) return Infinity;
  return FIRST_GAP + (GAP_PER_SECOND * Math.max(0, waitedMs)) / 1000;
}

/** A ticket on a ladder: a list by rating, from which the matched are unhooked. */
interface Rung<Ticket> {
  readonly ticket: Ticket;
  readonly rating: number;
  readonly waitingSince: number;
  below: Rung<Ticket> | undefined;
  above: Rung<Ticket> | undefined;
  matched: boolean;
}

function ladderOf<Ticket extends Candidate>(tickets: readonly Ticket[]): Rung<Ticket>[] {
  const rungs = tickets.map((ticket): Rung<Ticket> => {
    const { rating, waitingSince } = ticket;
    return { ticket, rating, waitingSince, below: undefined, above: undefined, matched: false };
  });
  rungs.sort((a, b) => a.waitingSince - b.waitingSince);
  // The sort is stable, so equal ratings stand in order of arrival.
  const byRating = rungs.slice().sort((a, b) => a.rating - b.rating);
  byRating.forEach((rung, index) => {
    rung.below = index > 0 ? byRating[index - 1] : undefined;
    rung.above = byRating[index + 1];
  });
  return rungs;
}

/** The run of `size` rungs through `anchor` with the least spread, if that is within `gap`. */
function closestRun<Ticket>(anchor: Rung<Ticket>, size: number, gap: number): Rung<Ticket>[] | null {
  let best: Rung<Ticket> | undefined;
  let bestSpread = Infinity;
  let bottom: Rung<Ticket> | undefined = anchor;
  for (let down = 0; down < size && bottom; down++, bottom = bottom.below) {
    let top: Rung<Ticket> | undefined = bottom;
    for (let up = 1; up < size; up++) top = top?.above;
    if (top && top.rating - bottom.rating < bestSpread) {
      best = bottom;
      bestSpread = top.rating - bottom.rating;
    }
  }
  if (!best || bestSpread > gap) return null;
  const run: Rung<Ticket>[] = [];
  for (; best && run.length < size; best = best.above) run.push(best);
  return run;
}

function unhook<Ticket>(rung: Rung<Ticket>): Ticket {
  rung.matched = true;
  if (rung.below) rung.below.above = rung.above;
  if (rung.above) rung.above.below = rung.below;
  return rung.ticket;
}

function fewestPlayers({ seatCount, minSeatCount, fill }: TableShape, waitedMs: number): number {
  if (fill && waitedMs >= fill.afterMs) return 1;
  return waitedMs >= GATHER_MS ? minSeatCount : seatCount;
}

/**
 * Groups the tickets of one queue, in O(n log n). The longest waiter chooses first, and takes its nearest
 * neighbours by rating if they lie within its own gap. They need not agree: if they had to, newcomers would
 * pair off among themselves for ever and an outlier would starve. A group below `minSeatCount` wants bots.
 */
export function findGroups<Ticket extends Candidate>(
  tickets: readonly Ticket[],
  shape: TableShape,
  now: number,
): Ticket[][] {
  const groups: Ticket[][] = [];
  for (const anchor of ladderOf(tickets)) {
    const waitedMs = now - anchor.waitingSince;
    const fewest = fewestPlayers(shape, waitedMs);
    for (let size = shape.seatCount; size >= fewest && !anchor.matched; size--) {
      const run = closestRun(anchor, size, gapAllowedAfter(waitedMs));
      if (run) groups.push(run.map(unhook));
    }
  }
  return groups;
}
