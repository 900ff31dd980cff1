import { forEachInSlices } from '../common';
import type { Rating, Transaction } from '../platform';
import type { RatingChange } from '../protocol';
import { type BandMove, moveInBands } from './bands';
import { addMatch, type Career, newCareer } from './career';
import { NEW_RATING, NEW_SKILL, rateMatch, ratingOf } from './rating';
import { Rivalries } from './rivalries';
import { type Finisher, finishersOf, type Scorecard } from './scorecard';

interface Account {
  userId: string;
  listed: boolean;
  career: Career | null;
  ratings: Rating[];
}

/**
 * Whoever writes a player's stats or ratings holds this lock. The ids are locked in order, so that two writers
 * cannot deadlock, and in the mode that still lets rows that refer to the user be written.
 */
export async function lockPlayers(tx: Transaction, userIds: readonly string[]): Promise<void> {
  await tx.$executeRaw`SELECT FROM "User" WHERE id = ANY(${userIds}::text[]) ORDER BY id FOR NO KEY UPDATE`;
}

/** The stats and ratings of some players, changed in memory and written back in one statement. */
class Ledger {
  private readonly rivalries = new Rivalries();
  private readonly rated = new Set<Rating>();
  private readonly moves: BandMove[] = [];

  private constructor(private readonly accounts: ReadonlyMap<string, Account>) {}

  static async open(tx: Transaction, userIds: readonly string[]): Promise<Ledger> {
    await lockPlayers(tx, userIds);
    // A statement of its own: one that had waited for the locks would read what was there before it waited.
    const accounts = await tx.$queryRaw<Account[]>`
      SELECT u.id AS "userId", u."deletedAt" IS NULL AS listed,
        (SELECT career FROM "PlayerStats" WHERE "userId" = u.id) AS career,
        (SELECT coalesce(json_agg(r), '[]') FROM "Rating" r WHERE r."userId" = u.id) AS ratings
      FROM "User" u WHERE u.id = ANY(${userIds}::text[])`;
    return new Ledger(new Map(accounts.map((account) => [account.userId, account])));
  }

  enter(scorecard: Scorecard): RatingChange[] {
    const finishers = finishersOf(scorecard);
    for (const finisher of finishers) {
      addMatch((this.accountOf(finisher).career ??= newCareer()), finisher);
      this.rivalries.add(finisher, finishers);
    }
    const { rated, queue } = scorecard.state.setup;
    return rated && queue !== null && finishers.length > 1 ? this.rate(queue, finishers) : [];
  }

  async write(tx: Transaction): Promise<void> {
    const careers: string[] = [];
    await forEachInSlices(this.accounts.values(), ({ userId, career }) => {
      careers.push(JSON.stringify({ userId, career }));
    });
    await tx.$executeRaw`
      WITH careers AS (
        INSERT INTO "PlayerStats"
        SELECT * FROM json_populate_recordset(NULL::"PlayerStats", ${`[${careers.join()}]`}::json)
        ON CONFLICT ("userId") DO UPDATE SET career = excluded.career
      ), rivalries AS (
        INSERT INTO "HeadToHead" AS old
        SELECT * FROM json_populate_recordset(NULL::"HeadToHead", ${JSON.stringify(this.rivalries.rows())}::json)
        ON CONFLICT ("userId", "opponentId") DO UPDATE SET matches = old.matches + excluded.matches,
          wins = old.wins + excluded.wins, losses = old.losses + excluded.losses
      ), ratings AS (
        INSERT INTO "Rating"
        SELECT * FROM json_populate_recordset(NULL::"Rating", ${JSON.stringify([...this.rated])}::json)
        ON CONFLICT ("userId", queue) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma,
          value = excluded.value, matches = excluded.matches, listed = excluded.listed
      )
      ${moveInBands(this.moves)}`;
  }

  private accountOf({ user }: Finisher): Account {
    const account = this.accounts.get(user.id);
    if (!account) throw new Error(`There is no user ${user.id}`);
    return account;
  }

  private rate(queue: string, finishers: readonly Finisher[]): RatingChange[] {
    const players = finishers.map((finisher) => {
      const account = this.accountOf(finisher);
      return { ...finisher, account, skill: this.ratingIn(queue, account) };
    });
    const skills = rateMatch(players);
    return players.map(({ seat, account, skill: rating }, index) => {
      const before = rating.value;
      if (rating.listed) this.moves.push([queue, before, -1]);
      Object.assign(rating, skills[index]);
      rating.value = ratingOf(rating);
      rating.matches += 1;
      rating.listed = account.listed;
      if (rating.listed) this.moves.push([queue, rating.value, 1]);
      this.rated.add(rating);
      return { seat, before, after: rating.value };
    });
  }

  private ratingIn(queue: string, { userId, ratings }: Account): Rating {
    const known = ratings.find((rating) => rating.queue === queue);
    if (known) return known;
    const first = { userId, queue, ...NEW_SKILL, value: NEW_RATING, matches: 0, listed: false };
    ratings.push(first);
    return first;
  }
}

/** Counts these matches, in this order, in their players' stats and ratings. Gives each one's rating changes. */
export async function recordResults(
  tx: Transaction,
  scorecards: readonly Scorecard[],
): Promise<RatingChange[][]> {
  const userIds = [...new Set(scorecards.flatMap(finishersOf).map(({ user }) => user.id))];
  if (userIds.length === 0) return scorecards.map(() => []);
  const ledger = await Ledger.open(tx, userIds);
  const changes = scorecards.map((scorecard) => ledger.enter(scorecard));
  await ledger.write(tx);
  return changes;
}
