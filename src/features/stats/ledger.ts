import { setImmediate as nextTurn } from 'node:timers/promises';
import { forEachInSlices } from '../../core/common';
import type { RatingChange } from '../../core/wire';
import { type Rating, sql, type Transaction } from '../../infra';
import { lockUsers } from '../accounts';
import {
  type BandMove,
  type Board,
  isProvisional,
  LIFELONG,
  MAY_BE_LISTED,
  moveInBands,
  NEW_RATING,
  NEW_SKILL,
  rateWeighted,
  ratingOf,
  type RecentResults,
  seasonAt,
  withPoints,
} from '../ratings';
import { addMatch, type Career, newCareer } from './career';
import { talliesOf, writeTallies } from './periods/seats';
import { type Placing, Rivalries } from './rivalries';
import { type Finisher, finishersOf, type Scorecard } from './scorecard';

type RatingRow = Omit<Rating, 'recent'> & { recent: RecentResults | null };

/** Points given to a rating, or taken from it, outside any match. */
export interface Correction extends Board {
  userId: string;
  points: number;
}

interface MatchFacts {
  /** False for the match of a private lobby. */
  listed: boolean;
  /** The season in which a rated match was seated. */
  season: string | null;
}

/** What a match did to its players' ratings. */
export interface RatingResults {
  lifelong: RatingChange[];
  inSeason: { seat: number; season: string; seasonPoints: number }[];
}

const UNRATED: RatingResults = { lifelong: [], inSeason: [] };

interface Account {
  userId: string;
  /** A bot's owner, or else the user. */
  ownerId: string;
  listed: boolean;
  career: Career | null;
  ratings: RatingRow[];
}

/** The stats and ratings of some players, changed in memory and written back in one statement. */
export class Ledger {
  private readonly rivalries = new Rivalries();
  private readonly rated = new Set<RatingRow>();
  private readonly moves: BandMove[] = [];

  private constructor(private readonly accounts: ReadonlyMap<string, Account>) {}

  /** It holds the lifelong ratings, and those of `seasons`. */
  static async open(
    tx: Transaction,
    userIds: readonly string[],
    seasons: readonly string[] = [],
  ): Promise<Ledger> {
    await lockUsers(tx, userIds);
    // A statement of its own: one that had waited for the locks would read what was there before it waited.
    const accounts = await tx.query<Account>(sql`
      SELECT u.id AS "userId", coalesce(u."ownerId", u.id) AS "ownerId", ${MAY_BE_LISTED} AS listed,
        (SELECT career FROM "PlayerStats" WHERE "userId" = u.id) AS career,
        (SELECT coalesce(json_agg(r), '[]') FROM "Rating" r
          WHERE r."userId" = u.id AND r.season = ANY(${[LIFELONG, ...new Set(seasons)]}::text[])) AS ratings
      FROM "User" u WHERE u.id = ANY(${userIds}::text[])`);
    return new Ledger(new Map(accounts.map((account) => [account.userId, account])));
  }

  enter(scorecard: Scorecard, { listed, season }: MatchFacts): RatingResults {
    const finishers = finishersOf(scorecard);
    for (const finisher of finishers) {
      addMatch((this.accountOf(finisher.user.id).career ??= newCareer()), finisher);
      this.rivalries.add(finisher, finishers, listed);
    }
    const { setup, at } = scorecard.state;
    const { rated, queue } = setup;
    if (!rated || queue === null || finishers.length < 2) return UNRATED;
    // The season goes first, because it is weighed by the lifelong record as that stood before this match.
    const inSeason =
      season === null
        ? []
        : this.rate({ queue, season }, finishers, at).map(({ seat, before, after }) => ({
            seat,
            season,
            seasonPoints: after - before,
          }));
    return { inSeason, lifelong: this.rate({ queue, season: LIFELONG }, finishers, at) };
  }

  /** Takes one match out of its players' head-to-head records. */
  removeMeeting(placings: readonly Placing[], listed: boolean): void {
    for (const player of placings) this.rivalries.add(player, placings, listed, -1);
  }

  /** `matchesVoided` are taken off the count. A rating with no match left is a newcomer's again. */
  correct({ userId, points, ...board }: Correction, matchesVoided = 0): void {
    const account = this.accountOf(userId);
    const rating = this.ratingIn(board, account);
    const matches = rating.matches - matchesVoided;
    this.change(account, rating, { ...(matches > 0 ? withPoints(rating, points) : NEW_SKILL), matches });
  }

  async write(tx: Transaction): Promise<void> {
    const careers: string[] = [];
    await forEachInSlices(
      this.accounts.values(),
      ({ userId, career }) => {
        if (career) careers.push(JSON.stringify({ userId, career }));
      },
      nextTurn,
    );
    await tx.query(sql`
      WITH careers AS (
        INSERT INTO "PlayerStats"
        SELECT * FROM json_populate_recordset(NULL::"PlayerStats", ${`[${careers.join()}]`}::json)
        ON CONFLICT ("userId") DO UPDATE SET career = excluded.career
      ), ${this.rivalries.upserts()}, ratings AS (
        INSERT INTO "Rating"
        SELECT * FROM json_populate_recordset(NULL::"Rating", ${JSON.stringify([...this.rated])}::json)
        ON CONFLICT ("userId", queue, season) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
          value = excluded.value, matches = excluded.matches, listed = excluded.listed,
          settled = excluded.settled, recent = excluded.recent
      )
      ${moveInBands(this.moves)}`);
  }

  private accountOf(userId: string): Account {
    const account = this.accounts.get(userId);
    if (!account) throw new Error(`There is no user ${userId}`);
    return account;
  }

  /** Who is a new account, and who has met whom, goes by the lifelong record: a new season forgives nothing. */
  private rate(board: Board, finishers: readonly Finisher[], endedAt: number): RatingChange[] {
    const players = finishers.map(({ seat, user, place, leftAtCard }) => {
      const account = this.accountOf(user.id);
      const skill = this.ratingIn(board, account);
      const { matches, recent } = this.ratingIn({ ...board, season: LIFELONG }, account);
      const { ownerId } = account;
      return { seat, account, ownerId, skill, matches, recent, place, leftAtCard };
    });
    const outcomes = rateWeighted(players, endedAt);
    return players.map(({ seat, account, skill: rating }, index) => {
      const before = rating.value;
      const outcome = outcomes[index];
      const recent = board.season === LIFELONG ? outcome?.recent : null;
      this.change(account, rating, { ...outcome?.skill, recent, matches: rating.matches + 1 });
      return { seat, before, after: rating.value };
    });
  }

  private change(account: Account, rating: RatingRow, fields: Partial<RatingRow>): void {
    if (rating.listed) this.moves.push({ ...rating, players: -1 });
    Object.assign(rating, fields);
    rating.value = ratingOf(rating);
    rating.settled = !isProvisional(rating);
    rating.listed = account.listed && rating.matches > 0;
    if (rating.listed) this.moves.push({ ...rating, players: 1 });
    this.rated.add(rating);
  }

  private ratingIn({ queue, season }: Board, { userId, ratings }: Account): RatingRow {
    const known = ratings.find((rating) => rating.queue === queue && rating.season === season);
    if (known) return known;
    const first = {
      userId,
      queue,
      season,
      ...NEW_SKILL,
      value: NEW_RATING,
      matches: 0,
      listed: false,
      settled: false,
      recent: null,
    };
    ratings.push(first);
    return first;
  }
}

/** Counts these matches, in this order, in their players' stats and ratings. Gives each one's rating changes. */
export async function recordResults(
  tx: Transaction,
  scorecards: readonly Scorecard[],
): Promise<RatingResults[]> {
  const userIds = [...new Set(scorecards.flatMap(finishersOf).map(({ user }) => user.id))];
  if (userIds.length === 0) return scorecards.map(() => UNRATED);
  const matchIds = scorecards.map(({ state }) => state.setup.id);
  const matches = await tx.query<MatchFacts & { id: string }>(sql`
    SELECT id, listed, CASE WHEN rated THEN ${seasonAt(sql`m."createdAt"`)} END AS season
    FROM "Match" m WHERE id = ANY(${matchIds}::text[])`);
  const ledger = await Ledger.open(
    tx,
    userIds,
    matches.flatMap(({ season }) => season ?? []),
  );
  const factsOf = new Map(matches.map((match) => [match.id, match]));
  const changes = scorecards.map((one) =>
    ledger.enter(one, factsOf.get(one.state.setup.id) ?? { listed: false, season: null }),
  );
  await writeTallies(tx, scorecards.flatMap(talliesOf));
  await ledger.write(tx);
  return changes;
}
