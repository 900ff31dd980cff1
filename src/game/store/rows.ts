import { amendRules, type MatchSetup, type MatchState, publicMatch } from '../../engine';
import type { Prisma } from '../../platform/prisma/generated/client';
import { PUBLIC_USER, publicUser } from '../../platform/prisma/users';
import type { Match, Seat } from '../../protocol';

// A match's row holds no copy of a user, so a change of name or a deleted account shows in every old match.

type StoredSetup = Omit<MatchSetup, 'users'>;
type Summary = Omit<Match, 'seats'> & { seats: Omit<Seat, 'user'>[] };

/** The `include` that `setupFromRow` and `matchFromRow` need. */
export const WITH_SEATS = {
  seats: { orderBy: { seat: 'asc' }, include: { user: { select: PUBLIC_USER } } },
} as const;

export type MatchRow = Prisma.MatchGetPayload<{ include: typeof WITH_SEATS }>;

/** For the column `Match.setup`. */
export function setupColumn(setup: MatchSetup): Prisma.InputJsonObject {
  return { ...setup, users: undefined } as unknown as Prisma.InputJsonObject;
}

/** For the column `Match.summary`. */
export function summaryColumn(ended: MatchState): Prisma.InputJsonObject {
  const match = publicMatch(ended);
  const seats = match.seats.map((seat) => ({ ...seat, user: undefined }));
  return { ...match, seats } as unknown as Prisma.InputJsonObject;
}

export function setupFromRow(row: MatchRow): MatchSetup {
  const stored = row.setup as unknown as StoredSetup;
  return { ...stored, rules: amendRules(stored.rules), users: row.seats.map(({ user }) => publicUser(user)) };
}

/** Null until the match is archived. */
export function matchFromRow(row: MatchRow): Match | null {
  const summary = row.summary as unknown as Summary | null;
  if (!summary) return null;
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
  };
}
