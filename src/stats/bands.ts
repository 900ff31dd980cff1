import { Prisma, type Transaction } from '../platform';

// Counting the players above somebody takes longer the more there are. So their ratings are kept counted
// by the point and by the hundred, and a rank is the sum of a few counts.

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

/** A listed rating that comes to (1) or goes from (-1) a value. */
export type BandMove = [queue: string, value: number, players: 1 | -1];

/** The rows are written in one order everywhere, so two transactions cannot deadlock on them. */
export function moveInBands(moves: readonly BandMove[]): Prisma.Sql {
  const bands = moves.flatMap(([queue, value, players]): Band[] => [
    { queue, width: 1, floor: value, players },
    { queue, width: WIDE, floor: wideFloor(value), players },
  ]);
  return Prisma.sql`
    INSERT INTO "RatingBand" (queue, width, floor, players)
    SELECT queue, width, floor, sum(players)
    FROM json_to_recordset(${JSON.stringify(bands)}::json) AS moved(queue text, width int, floor int, players int)
    GROUP BY queue, width, floor HAVING sum(players) <> 0 ORDER BY queue, width, floor
    ON CONFLICT (queue, width, floor) DO UPDATE SET players = "RatingBand".players + excluded.players`;
}

/** Gives the rank of any of these values: one more than the number of players rated higher. */
export async function ranksOf(
  database: Transaction,
  queue: string,
  values: readonly number[],
): Promise<(value: number) => number> {
  const [lowest, nextWide] = [Math.min(...values), wideFloor(Math.max(...values)) + WIDE];
  const bands =
    values.length === 0
      ? []
      : await database.$queryRaw<Pick<Band, 'floor' | 'players'>[]>`
          SELECT floor, players FROM "RatingBand"
          WHERE queue = ${queue} AND width = 1 AND floor > ${lowest} AND floor < ${nextWide}
          UNION ALL
          SELECT floor, players FROM "RatingBand" WHERE queue = ${queue} AND width = ${WIDE} AND floor >= ${nextWide}`;
  return (value) => bands.reduce((rank, { floor, players }) => (floor > value ? rank + players : rank), 1);
}
