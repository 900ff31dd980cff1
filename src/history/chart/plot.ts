import { forEachInSlices } from '../../common';
import { evolve, initialState } from '../../engine';
import type { MatchLog } from '../../match-store';

/** `column` runs from 0 at the deal to `COLUMNS` at the end. */
export interface Point {
  column: number;
  cards: number;
}

export interface SeatPlot {
  line: Point[];
  slapsWon: Point[];
  slapsWrong: Point[];
}

export interface Plot {
  durationMs: number;
  /** All the cards in the match. */
  cards: number;
  /** Empty if there was no deal. */
  seats: SeatPlot[];
}

/** The chart's width in pixels. What falls in one column is drawn once, so a long match makes no larger a file. */
export const COLUMNS = 600;

/** Marks closer than this would only hide each other. */
const MARK_GAP = 3;

/** Keeps a column's lowest, highest and last count. */
function extend(line: Point[], point: Point): void {
  const last = line.at(-1);
  if (last?.cards === point.cards) return;
  const inColumn = line.slice(-3).filter(({ column }) => column === point.column);
  if (inColumn.length === 3) {
    const counts = inColumn.map(({ cards }) => cards);
    const extremes = [Math.min(...counts), Math.max(...counts)];
    line.splice(-3, 3, ...extremes.map((cards) => ({ column: point.column, cards })));
  }
  line.push(point);
}

function mark(marks: Point[], point: Point): void {
  if (point.column - (marks.at(-1)?.column ?? -Infinity) >= MARK_GAP) marks.push(point);
}

/** Each seat's hand over time. */
export async function plotOf({ setup, events }: MatchLog): Promise<Plot> {
  const deal = events.find((event) => event.type === 'dealt');
  if (!deal) return { durationMs: 0, cards: 0, seats: [] };
  const durationMs = Math.max(1, (events.at(-1)?.at ?? 0) - deal.at);
  const seats = deal.hands.map((): SeatPlot => ({ line: [], slapsWon: [], slapsWrong: [] }));

  let state = initialState(setup);
  await forEachInSlices(events, (event) => {
    state = evolve(state, event);
    if (state.startedAt === null) return;
    const column = Math.round(Math.min(1, Math.max(0, (event.at - deal.at) / durationMs)) * COLUMNS);
    const seat = 'seat' in event ? event.seat : null;
    for (const [index, plot] of seats.entries()) {
      if (seat !== null && seat !== index) continue;
      const point = { column, cards: state.seats[index]?.hand.length ?? 0 };
      extend(plot.line, point);
      if (event.type === 'won' && event.reason === 'slap') mark(plot.slapsWon, point);
      if (event.type === 'slapped' && event.verdict === 'wrong') mark(plot.slapsWrong, point);
    }
  });
  return { durationMs, cards: deal.hands.flat().length, seats };
}
