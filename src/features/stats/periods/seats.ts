import type { SeatResult } from '../../../core/wire';
import { sql, type Transaction } from '../../../infra';
import { packJson, unpackJson } from '../../../live';
import { AGAINST, COUNTED, type Opponents } from '../match-filter';
import { finishersOf, type Scorecard } from '../scorecard';
import { emptyTally, type Tally } from '../tally';
import { type Span, spanOf } from './span';

/** A choice among a player's matches, whatever their dates. */
export interface View {
  queue?: string;
  against?: Opponents;
  /** Leaves out the matches of private lobbies. */
  listedOnly?: boolean;
}

/** One match from one player's side. */
export interface SeatRow {
  counted: boolean;
  result: SeatResult;
  queue: string | null;
  against: Opponents;
  listed: boolean;
  rated: boolean;
  /** A packed Tally, in hex. Null if the replay has not been read yet, or cannot be. */
  tally: string | null;
}

/** The SeatRow of the MatchSeat row `s`. */
export const SEAT_ROW = sql`json_build_object(
  'counted', ${COUNTED}, 'result', s.result, 'queue', s.queue, 'against', ${AGAINST}, 'listed', s.listed,
  'rated', (SELECT rated FROM "Match" WHERE id = s."matchId"),
  'tally', (SELECT encode(tally, 'hex') FROM "SeatTally" WHERE "matchId" = s."matchId" AND seat = s.seat))`;

/** Stored in blocks. Every match of a queue is listed, so a queue needs no second view. */
export function keyOf({ queue, against, listedOnly }: View): string {
  // An operator may name a queue after one of the other two views.
  const name = queue === 'all' || queue === 'listed' ? `queue:${queue}` : queue;
  return `${name ?? (listedOnly ? 'listed' : 'all')} ${against ?? 'all'}`;
}

/** The keys of the views that this match counts in. */
export function viewsOf({ counted, queue, against, listed }: SeatRow): string[] {
  if (!counted) return [];
  const views: View[] = [{}, ...(listed ? [{ listedOnly: true }] : []), ...(queue ? [{ queue }] : [])];
  return views.flatMap((view) => [keyOf(view), keyOf({ ...view, against })]);
}

export function spanOfSeat({ result, tally: packed, rated, against }: SeatRow): Span {
  const tally = packed === null ? emptyTally() : (unpackJson(Buffer.from(packed, 'hex')) as Tally);
  return spanOf({ result, tally, practice: !rated && against === 'bots' });
}

export interface TallyRow {
  matchId: string;
  seat: number;
  tally: Tally;
}

export function talliesOf(scorecard: Scorecard): TallyRow[] {
  return finishersOf(scorecard).map(({ seat, tally }) => ({
    matchId: scorecard.state.setup.id,
    seat,
    tally,
  }));
}

export async function writeTallies(tx: Transaction, rows: readonly TallyRow[]): Promise<void> {
  if (rows.length === 0) return;
  const packed = rows.map((row) => ({ ...row, tally: packJson(row.tally).toString('hex') }));
  await tx.query(sql`
    INSERT INTO "SeatTally" AS old
    SELECT "matchId", seat, decode(tally, 'hex')
    FROM json_to_recordset(${JSON.stringify(packed)}::json) AS given("matchId" text, seat int, tally text)
    ON CONFLICT ("matchId", seat) DO UPDATE SET tally = excluded.tally WHERE old.tally <> excluded.tally`);
}
