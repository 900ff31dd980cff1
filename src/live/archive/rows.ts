import { type MatchSetup, type MatchState, publicMatch } from '../../core/engine';
import type { Match, Seat } from '../../core/wire';
import { columnsIn, Prisma, PUBLIC_USER, publicUser, sql, type Transaction } from '../../infra';
import { MATCH_FORMAT, type MatchLog } from '../log/format';
import { packJson, unpackJson } from './packed-json';
import { unpackLog } from './packing';

// A match's row holds no copy of a user, so a change of name or a deleted account shows in every old match.

type StoredSetup = Omit<MatchSetup, 'users'>;
type Summary = Omit<Match, 'seats'> & { seats: Omit<Seat, 'user'>[] };

/** The `include` that `setupFromRow` and `matchFromRow` need. */
export const WITH_SEATS = {
  seats: { orderBy: { seat: 'asc' }, include: { user: { select: PUBLIC_USER } } },
} as const;

export type MatchRow = Prisma.MatchGetPayload<{ include: typeof WITH_SEATS }>;

/** As much of a `MatchRow` as it takes to show the match. */
export type ShownRow = Pick<MatchRow, 'formatVersion' | 'setup' | 'summary'> & {
  seats: Pick<MatchRow['seats'][number], 'seat' | 'ratingBefore' | 'ratingAfter' | 'voided' | 'user'>[];
};

/** The column `seats` of a `ShownRow`, for a query of `"Match" m`. */
export const SHOWN_SEATS = sql`(
  SELECT coalesce(json_agg(shown ORDER BY seat), '[]') FROM (
    SELECT seat, "ratingBefore", "ratingAfter", voided,
      (SELECT to_json(u) FROM (SELECT ${columnsIn(PUBLIC_USER)} FROM "User" WHERE id = s."userId") u) AS "user"
    FROM "MatchSeat" s WHERE "matchId" = m.id
  ) shown) AS seats`;

type ReplayRow = Pick<Prisma.ReplayGetPayload<object>, 'log' | 'formatVersion'>;

/** For the column `Match.setup`. */
export function setupColumn(setup: MatchSetup): Buffer {
  return packJson({ ...setup, users: undefined });
}

/** For the column `Match.summary`. */
export function summaryColumn(ended: MatchState): Buffer {
  const match = publicMatch(ended);
  const seats = match.seats.map((seat) => ({ ...seat, user: undefined }));
  return packJson({ ...match, seats });
}

/** For the column `Match.places`. */
export function placesColumn({ result }: MatchState): number[] {
  return (result?.standings ?? []).toSorted((a, b) => a.seat - b.seat).map(({ place }) => place);
}

export function setupFromRow(row: Omit<ShownRow, 'summary'>): MatchSetup {
  const stored = MATCH_FORMAT.upcast<StoredSetup>('setup', row.formatVersion, unpackJson(row.setup));
  return { ...stored, users: row.seats.map(({ user }) => publicUser(user)) };
}

/** Null until the match is archived. */
export function matchFromRow(row: ShownRow): Match | null {
  if (!row.summary) return null;
  const summary = MATCH_FORMAT.upcast<Summary>('summary', row.formatVersion, unpackJson(row.summary));
  const ratingChanges = row.seats.flatMap(({ seat, ratingBefore: before, ratingAfter: after }) =>
    before === null || after === null ? [] : { seat, before, after },
  );
  return {
    ...summary,
    seats: row.seats.flatMap(({ seat, user }) => {
      const stored = summary.seats[seat];
      return stored ? { ...stored, user: publicUser(user) } : [];
    }),
    ratingChanges: ratingChanges.length > 0 ? ratingChanges : null,
    ...(row.seats.some(({ voided }) => voided) && { voided: true }),
  };
}

/** The log of an archived match, from its row and its replay's row. */
export async function logFromRow(row: MatchRow, replay: ReplayRow): Promise<MatchLog> {
  return { setup: setupFromRow(row), events: await unpackLog(replay.log, replay.formatVersion) };
}

/** The same in one statement. Null until the match is archived. */
export async function readArchivedLog(tx: Transaction, matchId: string): Promise<MatchLog | null> {
  const [row] = await tx.query<Omit<ShownRow, 'summary'> & { logVersion: number; log: Uint8Array }>(sql`
    SELECT m."formatVersion", setup, ${SHOWN_SEATS}, r."formatVersion" AS "logVersion", log
    FROM "Match" m JOIN "Replay" r ON r."matchId" = m.id WHERE m.id = ${matchId}`);
  return row ? { setup: setupFromRow(row), events: await unpackLog(row.log, row.logVersion) } : null;
}
