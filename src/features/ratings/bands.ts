import { freeStripe, type Rating, sql, type Sql, type Transaction } from '../../infra';
import { LIFELONG } from './seasons';

// Counting the players above somebody takes longer the more there are. So their ratings are kept counted
// by the point and by the hundred, and a rank is the sum of a few counts. The settled ones are counted once more,
// under the board's key with `:settled` added.

const WIDE = 100;

interface Band {
  queue: string;
  width: number;
  floor: number;
  players: number;
}

function wideFloor(value: number): number {
  return Math.floor(value / WIDE) * WIDE;
}

type Ranked = Pick<Rating, 'value' | 'settled'>;

/** One queue's ratings, lifelong or of one season. */
export type Board = Pick<Rating, 'queue' | 'season'>;

/** Stored as `RatingBand.queue`. */
function keyOf({ queue, season }: Board): string {
  return season === LIFELONG ? queue : `${queue}@${season}`;
}

function settledIn(queue: string): string {
  return `${queue}:settled`;
}

/** A listed rating that comes to (1) or goes from (-1) a value. */
export type BandMove = Ranked & Board & { players: 1 | -1 };

/** The rows are written in one order everywhere, so two transactions that share a stripe cannot deadlock on them. */
export function moveInBands(moves: readonly BandMove[]): Sql {
  const bands = moves.flatMap(({ value, settled, players, ...board }) =>
    (settled ? [keyOf(board), settledIn(keyOf(board))] : [keyOf(board)]).flatMap((queue): Band[] => [
      { queue, width: 1, floor: value, players },
      { queue, width: WIDE, floor: wideFloor(value), players },
    ]),
  );
  return sql`
    INSERT INTO "RatingBand" (queue, width, floor, players, stripe)
    SELECT queue, width, floor, sum(players), ${freeStripe('RatingBand')}
    FROM json_to_recordset(${JSON.stringify(bands)}::json) AS moved(queue text, width int, floor int, players int)
    GROUP BY queue, width, floor HAVING sum(players) <> 0 ORDER BY queue, width, floor
    ON CONFLICT (queue, width, floor, stripe) DO UPDATE SET players = "RatingBand".players + excluded.players`;
}

/** Gives the rank of any of these ratings: one more than the number listed higher. The settled come first. */
export async function ranksOf(
  database: Transaction,
  board: Board,
  ratings: readonly Ranked[],
): Promise<(rating: Ranked) => number> {
  const values = ratings.map(({ value }) => value);
  const [lowest, nextWide] = [Math.min(...values), wideFloor(Math.max(...values)) + WIDE];
  const queue = keyOf(board);
  const settledQueue = settledIn(queue);
  const bands =
    values.length === 0
      ? []
      : await database.query<Band>(sql`
          SELECT queue, width, floor, sum(players)::int AS players FROM (
            SELECT * FROM "RatingBand"
            WHERE queue IN (${queue}, ${settledQueue}) AND width = 1 AND floor > ${lowest} AND floor < ${nextWide}
            UNION ALL
            SELECT * FROM "RatingBand" WHERE queue IN (${queue}, ${settledQueue}) AND width = ${WIDE}
          ) stripes GROUP BY queue, width, floor`);
  const count = (name: string, test: (band: Band) => boolean): number =>
    bands.reduce((sum, band) => (band.queue === name && test(band) ? sum + band.players : sum), 0);
  const above = (name: string, value: number): number =>
    count(name, ({ width, floor }) => (width === WIDE ? floor >= nextWide : floor > value));
  const allSettled = count(settledQueue, ({ width }) => width === WIDE);
  return ({ value, settled }) => {
    const settledAbove = above(settledQueue, value);
    return 1 + (settled ? settledAbove : allSettled + above(queue, value) - settledAbove);
  };
}
