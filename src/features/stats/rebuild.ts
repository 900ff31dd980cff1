import { type Database, sql, type Transaction } from '../../infra';
import { logFromRow, WITH_SEATS } from '../../live';
import { lockUsers } from '../accounts';
import { writeCareer } from './career-totals';
import { placeSpeeds } from './percentiles';
import { addBlocks, dropBlocks } from './periods/blocks';
import {
  keyOf,
  SEAT_ROW,
  type SeatRow,
  spanOfSeat,
  talliesOf,
  type TallyRow,
  writeTallies,
} from './periods/seats';
import { addSpan, emptySpan, type Span, spanOf } from './periods/span';
import { placedSeats } from './placed-seats';
import { prunedCount, spanIn } from './pruned/runs';
import { Rivalries, type Rivalry } from './rivalries';
import { finishersOf, type Scorecard, scorecardOf } from './scorecard';

const [PLAYERS_A_READ, MATCHES_A_READ] = [500, 50];

/** Counted in seats: a match is read once for each of its players. */
type RebuildProgress = (done: number, total: number) => void;

export interface RebuildReport {
  players: number;
  /** The matches whose replays could not be read. Their players keep the stats that they had. */
  unreadable: string[];
}

interface Pruned {
  /** The latest first. */
  runs: { first: number; matches: number; span: Span | null }[];
  records: (Rivalry & { listed: boolean })[];
}

/** In one statement, so that both parts hold the same matches. */
function prunedOf(database: Transaction, userId: string): Promise<Pruned> {
  return database.queryOne(sql`
    SELECT (SELECT coalesce(json_agg(r ORDER BY first DESC), '[]') FROM (
        SELECT first, matches, ${spanIn(keyOf({}))} AS span FROM "PrunedStats" WHERE "userId" = ${userId}) r
      ) AS runs,
      (SELECT coalesce(json_agg(h), '[]') FROM "PrunedHeadToHead" h WHERE "userId" = ${userId}) AS records`);
}

/** One player's stats, counted afresh. */
class Recount {
  readonly unreadable: string[] = [];
  private readonly total = emptySpan();
  private readonly rivalries = new Rivalries();
  /** The archive number of the last match counted. */
  after = 0n;
  /** How many matches have been read, whether or not they count. */
  matches = 0;

  constructor(
    private readonly userId: string,
    private readonly pruned: Pruned,
    private readonly onSeat: () => void,
  ) {
    for (const record of pruned.records) this.rivalries.addRecord(record, record.listed);
    for (const run of pruned.runs) this.matches += run.matches;
  }

  /** Counts the matches archived since the last call, in archive order. */
  async catchUp(database: Transaction): Promise<void> {
    for (let full = true; full;) {
      const seats = await database.matchSeat.findMany({
        where: { userId: this.userId, archiveNumber: { gt: this.after } },
        orderBy: { archiveNumber: 'asc' },
        take: MATCHES_A_READ,
        include: { match: { include: { ...WITH_SEATS, replay: true } } },
      });
      const tallies: TallyRow[] = [];
      for (const { match, matchId, seat, archiveNumber, voided } of seats) {
        this.addRunsBefore(Number(archiveNumber));
        this.matches += 1;
        try {
          // Prisma reads each table by itself, so any part of a match that is pruned just now may be missing.
          if (!match?.replay || match.seats.length === 0) {
            await this.addStored(database, matchId, seat);
          } else if (!voided) {
            const scorecard = await scorecardOf(await logFromRow(match, match.replay));
            this.add(scorecard, match.listed);
            tallies.push(...talliesOf(scorecard).filter((one) => one.seat === seat));
          }
        } catch {
          this.unreadable.push(matchId);
        }
        this.after = archiveNumber ?? this.after;
        this.onSeat();
      }
      await writeTallies(database, tallies);
      // A match that was pruned since it was read would keep its tally for ever.
      await database.query(sql`
        DELETE FROM "SeatTally" WHERE "matchId" = ANY(${tallies.map(({ matchId }) => matchId)}::text[])
          AND NOT EXISTS (SELECT FROM "Match" WHERE id = "matchId")`);
      full = seats.length === MATCHES_A_READ;
    }
  }

  async write(tx: Transaction): Promise<void> {
    const where = { userId: this.userId };
    this.addRunsBefore(Infinity);
    await writeCareer(tx, this.userId, this.total.career);
    await tx.headToHead.deleteMany({ where });
    await tx.publicHeadToHead.deleteMany({ where });
    await tx.query(sql`WITH ${this.rivalries.upserts()} SELECT`);
  }

  private addRunsBefore(archiveNumber: number): void {
    const { runs } = this.pruned;
    while ((runs.at(-1)?.first ?? Infinity) < archiveNumber)
      addSpan(this.total, runs.pop()?.span ?? emptySpan());
  }

  /** Counts a match whose replay has been deleted, from what was stored when it was archived. */
  private async addStored(database: Transaction, matchId: string, seat: number): Promise<void> {
    const [row] = await database.query<{
      stored: SeatRow;
      placings: { userId: string; place: number }[];
    }>(sql`
      SELECT ${SEAT_ROW} AS stored, (SELECT json_agg(placed) FROM (${placedSeats([matchId])}) placed) AS placings
      FROM "MatchSeat" s WHERE s."matchId" = ${matchId} AND s.seat = ${seat}`);
    // It is being pruned, so it is not among the matches read, and the count starts again.
    if (!row) return void (this.matches -= 1);
    if (!row.stored.counted) return;
    const placings = row.placings.map(({ userId, place }) => ({ user: { id: userId }, place }));
    const player = placings.find(({ user }) => user.id === this.userId);
    if (!player || !row.stored.tally) throw new Error('Neither the replay nor its figures are stored');
    addSpan(this.total, spanOfSeat(row.stored));
    this.rivalries.add(player, placings, row.stored.listed);
  }

  private add(scorecard: Scorecard, listed: boolean): void {
    const finishers = finishersOf(scorecard);
    const player = finishers.find(({ user }) => user.id === this.userId);
    if (!player) return;
    addSpan(this.total, spanOf(player));
    this.rivalries.add(player, finishers, listed);
  }
}

/**
 * Counts one player's stats afresh, and gives the matches whose replays could not be read. Servers may run
 * meanwhile: the player is counted with no lock held, and then locked only to add what was archived in that time
 * and to write the result. So readers see the old figures or the new, and none is lost.
 */
async function recountPlayer(database: Database, userId: string, onSeat: () => void): Promise<string[]> {
  const voids = (tx: Transaction): Promise<number> => tx.matchSeat.count({ where: { userId, voided: true } });
  const voidsBefore = await voids(database);
  const recount = new Recount(userId, await prunedOf(database, userId), onSeat);
  await recount.catchUp(database);
  const done = await database.transaction(async (tx) => {
    await lockUsers(tx, [userId]);
    // A match that was voided meanwhile may have been counted.
    if ((await voids(tx)) !== voidsBefore) return false;
    await recount.catchUp(tx);
    // One that was pruned meanwhile may have been missed.
    const stored = await tx.matchSeat.count({ where: { userId, archiveNumber: { not: null } } });
    if (stored + (await prunedCount(tx, userId, 'matches')) !== recount.matches) return false;
    if (recount.unreadable.length === 0) await recount.write(tx);
    await dropBlocks(tx, userId);
    await placeSpeeds(tx, [userId]);
    return true;
  });
  if (!done) return recountPlayer(database, userId, onSeat);
  await addBlocks(database, userId, recount.after);
  return recount.unreadable;
}

async function* playerIds(database: Database): AsyncGenerator<string> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const page: { id: string }[] = await database.query(sql`
      SELECT id FROM "User" u WHERE id > ${after} AND "houseBot" IS NULL AND (
        EXISTS (SELECT FROM "MatchSeat" WHERE "userId" = u.id OFFSET 0)
        OR EXISTS (SELECT FROM "PlayerStats" WHERE "userId" = u.id OFFSET 0)
        OR EXISTS (SELECT FROM "PrunedStats" WHERE "userId" = u.id OFFSET 0))
      ORDER BY id LIMIT ${PLAYERS_A_READ}`);
    yield* page.map(({ id }) => id);
    after = page[PLAYERS_A_READ - 1]?.id;
  }
}

/** Recomputes every player's stats and head-to-head records from the replays. Ratings stay as they are. */
export async function rebuildStats(database: Database, onProgress: RebuildProgress): Promise<RebuildReport> {
  const total = await database.matchSeat.count({
    where: { archiveNumber: { not: null }, user: { houseBot: null } },
  });
  const unreadable = new Set<string>();
  let [done, players] = [0, 0];
  onProgress(done, total);
  for await (const userId of playerIds(database)) {
    const failed = await recountPlayer(database, userId, () => onProgress(++done, Math.max(done, total)));
    if (failed.length === 0) players += 1;
    for (const matchId of failed) unreadable.add(matchId);
  }
  return { players, unreadable: [...unreadable] };
}
