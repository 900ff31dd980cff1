import type { MatchLog } from '../game/store/journal';
import { PACKING_VERSION, packLog } from '../game/store/packing';
import { summaryColumn } from '../game/store/rows';
import type { Transaction } from '../platform/prisma/database';
import type { RatingChange } from '../protocol';
import { recordResults } from '../stats/ledger';
import { type Scorecard, scorecardOf } from '../stats/scorecard';

/** An ended match with all the work done that needs no lock. */
export interface Parcel {
  id: string;
  scorecard: Scorecard;
  packed: Uint8Array;
}

export type Receipt = { parcel: Parcel } & (
  | { outcome: 'stored'; ratingChanges: RatingChange[] }
  /** `busy`: another node is storing it just now. `orphan`: it has no Match row. */
  | { outcome: 'stored_before' | 'busy' | 'orphan' }
);

export async function parcelOf(log: MatchLog): Promise<Parcel> {
  const scorecard = await scorecardOf(log);
  return { id: log.setup.id, scorecard, packed: await packLog(log.events) };
}

function rowOf({ id, scorecard, packed }: Parcel, index: number, changes: readonly RatingChange[]): object {
  return {
    id,
    position: index + 1,
    endedAt: new Date(scorecard.state.at),
    summary: summaryColumn(scorecard.state),
    log: Buffer.from(packed).toString('base64'),
    seats: scorecard.seats.map(({ seat, result }) => ({
      seat,
      result,
      ...changes.find((change) => change.seat === seat),
    })),
  };
}

/**
 * The last statement of the transaction, because the counter's row stays locked until the commit: that is what
 * makes archive numbers visible in order. An Activity that somebody has locked is being replaced already.
 */
async function write(tx: Transaction, ids: readonly string[], rows: readonly object[]): Promise<void> {
  await tx.$executeRaw`
    WITH parcel AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS (id text, position int, "endedAt" timestamptz, summary jsonb, log text, seats json)
    ), counter AS (
      INSERT INTO "ArchiveCounter" AS old VALUES (1, ${rows.length}::int)
      ON CONFLICT (id) DO UPDATE SET last = old.last + excluded.last
      RETURNING last - ${rows.length}::int AS before
    ), ended AS (
      UPDATE "Match" m
      SET "endedAt" = parcel."endedAt", summary = parcel.summary, "archiveNumber" = counter.before + parcel.position
      FROM parcel, counter WHERE m.id = parcel.id AND m.id = ANY(${ids}::text[])
      RETURNING m.id, m."archiveNumber", m."endedAt", m.listed, m.queue, parcel.seats
    ), seats AS (
      UPDATE "MatchSeat" s
      SET "archiveNumber" = ended."archiveNumber", "endedAt" = ended."endedAt", listed = ended.listed,
        queue = ended.queue, result = score.result, "ratingBefore" = score.before, "ratingAfter" = score.after
      FROM ended, json_to_recordset(ended.seats) AS score(seat int, result "SeatResult", before int, after int)
      WHERE s."matchId" = ended.id AND s.seat = score.seat AND s."matchId" = ANY(${ids}::text[])
    ), freed AS (
      DELETE FROM "Activity" WHERE "userId" = ANY(ARRAY(
        SELECT "userId" FROM "Activity" WHERE "refId" = ANY(${ids}::text[]) FOR UPDATE SKIP LOCKED))
    )
    INSERT INTO "Replay" ("matchId", "formatVersion", log)
    SELECT id, ${PACKING_VERSION}::int, decode(log, 'base64') FROM parcel`;
}

/** Stores each of these matches that is not stored yet, with its stats and ratings, in the order that they ended. */
export async function archive(tx: Transaction, parcels: readonly Parcel[]): Promise<Receipt[]> {
  const ids = parcels.map(({ id }) => id);
  const rows = await tx.$queryRaw<{ id: string; outcome: 'stored' | 'stored_before' | 'busy' }[]>`
    WITH locked AS (
      SELECT id, "endedAt" FROM "Match" WHERE id = ANY(${ids}::text[]) FOR NO KEY UPDATE SKIP LOCKED
    )
    SELECT id,
      CASE WHEN locked.id IS NULL THEN 'busy' WHEN locked."endedAt" IS NULL THEN 'stored' ELSE 'stored_before' END
        AS outcome
    FROM "Match" LEFT JOIN locked USING (id) WHERE "Match".id = ANY(${ids}::text[])`;
  const outcomes = new Map(rows.map(({ id, outcome }) => [id, outcome]));

  const due = parcels
    .filter(({ id }) => outcomes.get(id) === 'stored')
    .sort((a, b) => a.scorecard.state.at - b.scorecard.state.at);
  const changes = await recordResults(
    tx,
    due.map(({ scorecard }) => scorecard),
  );
  if (due.length > 0) {
    await write(
      tx,
      due.map(({ id }) => id),
      due.map((parcel, index) => rowOf(parcel, index, changes[index] ?? [])),
    );
  }

  return parcels.map((parcel): Receipt => {
    const outcome = outcomes.get(parcel.id) ?? 'orphan';
    if (outcome !== 'stored') return { parcel, outcome };
    return { parcel, outcome, ratingChanges: changes[due.indexOf(parcel)] ?? [] };
  });
}
