import { freeStripe, sql, type Transaction } from '../../infra';
import { LEAST_REACTIONS } from './dto/stats.dto';
import { reactionFigures, type Reactions } from './reactions';
import { lockSummaries } from './summary-lock';

// People are kept counted by their median reaction, so a percentile is a sum of a few counts however many play.

const BAND_MS = 10;

export interface Speed {
  userId: string;
  /** Null for a bot, a deleted user, or one who has not played. */
  reactions: Reactions | null;
  /** The band that the user is counted in. */
  fromMs: number | null;
}

/** The columns of a Speed, for the User row `u`. */
export const SPEED = sql`u.id AS "userId",
  (SELECT career #> '{tally,reactions}' FROM "PlayerStats"
    WHERE "userId" = u.id AND u.kind <> 'bot' AND u."deletedAt" IS NULL) AS reactions,
  (SELECT "fromMs" FROM "PlayerSpeed" WHERE "userId" = u.id) AS "fromMs"`;

function bandOf(reactions: Reactions | null): number | null {
  const { count = 0, medianMs = null } = reactions ? reactionFigures(reactions) : {};
  return medianMs === null || count < LEAST_REACTIONS ? null : Math.floor(medianMs / BAND_MS) * BAND_MS;
}

export function isMisplaced({ reactions, fromMs }: Speed): boolean {
  return bandOf(reactions) !== fromMs;
}

/** Counts these users where their stats now put them. A deleted user is counted nowhere. */
export async function placeSpeeds(tx: Transaction, userIds: readonly string[]): Promise<void> {
  await lockSummaries(tx);
  await moveSpeeds(tx, userIds);
}

/** As `placeSpeeds`, for a caller that holds or shares the lock on summaries. */
export async function moveSpeeds(tx: Transaction, userIds: readonly string[]): Promise<void> {
  const speeds = await tx.query<Speed>(
    sql`SELECT ${SPEED} FROM "User" u WHERE u.id = ANY(${userIds}::text[])`,
  );
  const moves = speeds
    .filter(isMisplaced)
    .map(({ userId, reactions, fromMs }) => ({ id: userId, before: fromMs, after: bandOf(reactions) }));
  if (moves.length === 0) return;
  await tx.query(sql`
    WITH moved AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(moves)}::json) AS given(id text, before int, after int)
    ), gone AS (
      DELETE FROM "PlayerSpeed" WHERE "userId" = ANY(ARRAY(SELECT id FROM moved WHERE after IS NULL))
    ), placed AS (
      INSERT INTO "PlayerSpeed" SELECT id, after FROM moved WHERE after IS NOT NULL
      ON CONFLICT ("userId") DO UPDATE SET "fromMs" = excluded."fromMs"
    )
    INSERT INTO "SpeedBand" AS old ("fromMs", players, stripe)
    SELECT band, sum(players), ${freeStripe('SpeedBand')}
    FROM moved, LATERAL (VALUES (before, -1), (after, 1)) AS step(band, players)
    WHERE band IS NOT NULL GROUP BY band
    ON CONFLICT ("fromMs", stripe) DO UPDATE SET players = old.players + excluded.players`);
}

/** The percentage of people whose median is slower than that of these reactions. Those in the same band count half. */
export async function percentileOf(database: Transaction, reactions: Reactions): Promise<number | null> {
  const band = bandOf(reactions);
  if (band === null) return null;
  const [row] = await database.query<{ percentile: number | null }>(sql`
    SELECT round(50 * sum(players * (1 + sign("fromMs" - ${band}::numeric))) / nullif(sum(players), 0), 1)::float8
      AS percentile
    FROM "SpeedBand"`);
  return row?.percentile ?? null;
}
