import type { CancelReason } from '../../core/wire';
import { recordFacts, sql, type TournamentRow, type Transaction } from '../../infra';
import { isBanned } from '../accounts';
import { NEW_RATING } from '../stats';
import { LIFELONG } from '../ratings';
import { activeIn, type Draw, type Result } from './formats/contest';
import { advance, begin, rank, recount, score } from './formats/run';
import { LONGEST_PAUSE_MS, lookAgainMs } from './limits';
import { type Act, addToLog } from './organiser/log';
import { resume } from './organiser/pauses';
import { ENTRIES_WITH_PLAYERS, isDisqualified } from './rows';
import { saveTournament } from './store';
import { StoredContest, type StoredScore } from './stored-contest';

// How a locked tournament moves on. Whatever one of these functions reads and writes is in the caller's one
// transaction, so a node that dies has done all of it or none.

/** While a round is being drawn, so that a draw which a crash cut short is begun again. */
const DRAWING_MS = 5_000;

/** Results, entries and sanctions each ask for a step. Only the end of a ban does not, and waits for this one. */
const IDLE_MS = 60_000;

/** A tournament after a step, and what is left to do. */
export interface StepResult {
  row: TournamentRow;
  /** When the next step is due, unless a result or an entry comes in before. */
  nextAt?: Date;
  /** There are new pairings to seat. */
  paired?: boolean;
  /** The next Swiss round is to be drawn from this. */
  toDraw?: StoredContest['contest'];
}

/** Takes players off the list of a tournament that has not started. The gaps are closed at the start. */
export async function strikeOff(
  tx: Transaction,
  row: TournamentRow,
  userIds: string[],
): Promise<TournamentRow> {
  const { count } = await tx.tournamentEntry.deleteMany({
    where: { tournamentId: row.id, userId: { in: userIds } },
  });
  if (count === 0) return row;
  return saveTournament(tx, row.id, { playerCount: { decrement: count } });
}

/** Strikes off those who are deleted or banned. */
export async function strikeOffGone(tx: Transaction, row: TournamentRow): Promise<TournamentRow> {
  const gone = await tx.query<{ userId: string }>(sql`
    SELECT entry."userId" FROM ${ENTRIES_WITH_PLAYERS}
    WHERE tournament.id = ${row.id} AND (player."deletedAt" IS NOT NULL OR ${isDisqualified()})`);
  const userIds = gone.map(({ userId }) => userId);
  return userIds.length > 0 ? strikeOff(tx, row, userIds) : row;
}

/** A match that is being played goes on, and its pairing comes here once it is over. */
async function voidPairings(tx: Transaction, tournamentId: string): Promise<void> {
  await tx.query(sql`
    UPDATE "TournamentPairing"
    SET status = 'done', outcome = 'void', "winnerIds" = '{}', places = '{}', concession = NULL,
      points = array_fill(0, ARRAY[cardinality("userIds")])
    WHERE status IN ('waiting', 'held', 'played') AND "tournamentId" = ${tournamentId}`);
}

export async function cancel(
  tx: Transaction,
  { id }: TournamentRow,
  cancelReason: CancelReason,
): Promise<StepResult> {
  await voidPairings(tx, id);
  const row = await saveTournament(tx, id, {
    status: 'cancelled',
    cancelReason,
    pausedAt: null,
    endedAt: new Date(),
  });
  const by = cancelReason === 'organiser' || cancelReason === 'moderator' ? cancelReason : 'server';
  await addToLog(tx, id, { action: 'cancelled', by });
  await recordFacts(tx, 'tournament.changed', [{ tournamentId: id, change: 'cancelled' }]);
  // One last step, now, replaces any that was planned for later.
  return { row, nextAt: new Date() };
}

/** Each player's lifelong rating in the queue whose tables are nearest in size. Of two such, the one that they play more. */
async function ratingsOf(tx: Transaction, { id, seatCount }: TournamentRow): Promise<Record<string, number>> {
  const ratings = await tx.queryOne<{ json: string | null }>(sql`
    SELECT json_object_agg("userId", value)::text AS json FROM (
      SELECT DISTINCT ON ("userId") "userId", value FROM "Rating" JOIN "TournamentEntry" USING ("userId")
      JOIN "Queue" q ON q.name = queue WHERE "tournamentId" = ${id} AND season = ${LIFELONG}
      ORDER BY "userId", abs(q."seatCount" - ${seatCount}), q."seatCount" DESC, matches DESC
    ) rated`);
  return JSON.parse(ratings.json ?? '{}') as Record<string, number>;
}

/** Seeds the players. The first pairings are the next step's. */
export async function start(tx: Transaction, open: TournamentRow): Promise<StepResult> {
  const stored = await StoredContest.load(tx, open);
  const ratings = await ratingsOf(tx, open);
  const now = new Date();
  begin(stored.contest, (userId) => ratings[userId] ?? NEW_RATING, now.getTime());
  await stored.saveEntrants();
  const { rounds } = stored.contest;
  const row = await saveTournament(tx, open.id, { status: 'running', startedAt: now, rounds });
  await recordFacts(tx, 'tournament.changed', [{ tournamentId: row.id, change: 'started' }]);
  return { row, nextAt: now };
}

async function organiserIsGone(tx: Transaction, { organiserId }: TournamentRow): Promise<boolean> {
  const organiser = await tx.user.findUniqueOrThrow({ where: { id: organiserId } });
  return organiser.deletedAt !== null || isBanned(organiser);
}

async function stepOpen(tx: Transaction, locked: TournamentRow): Promise<StepResult> {
  if (await organiserIsGone(tx, locked)) return cancel(tx, locked, 'organiser_gone');
  const row = await strikeOffGone(tx, locked);
  if (row.openUntil > new Date()) return { row, nextAt: row.openUntil };
  if (row.startsAt === null) return cancel(tx, row, 'never_started');
  // An arena can still fill up after its start.
  return row.playerCount < 2 && row.format !== 'arena' ? cancel(tx, row, 'too_few_players') : start(tx, row);
}

/** Loads the contest, and has it follow deletions, sanctions and changed results. */
async function loadUpToDate(tx: Transaction, locked: TournamentRow): Promise<StoredContest> {
  const stored = await StoredContest.load(tx, locked);
  const entrants = [...stored.contest.entrants.values()];
  const acts: Act[] = [];
  for (const entrant of entrants) {
    const { userId } = entrant;
    if (stored.deleted.has(userId) && !locked.endedAt) entrant.withdrawalReason ??= 'deleted';
    if (entrant.disqualified === stored.disqualified.has(userId)) continue;
    entrant.disqualified = !entrant.disqualified;
    acts.push({ action: entrant.disqualified ? 'disqualified' : 'reinstated', by: 'moderator', userId });
  }
  await addToLog(tx, locked.id, ...acts);

  const staleIds = entrants.flatMap(({ stale, userId }) => (stale ? userId : []));
  if (staleIds.length === 0) return stored;
  const scores = await stored.scoresOf(staleIds);
  const before = scores.map(({ points }) => points.join());
  recount(stored.contest, scores);
  await stored.saveScores(scores.filter(({ points }, index) => points.join() !== before[index]));
  return stored;
}

/** Scores the pairings that are over, and says how many go back to be seated. */
async function scorePlayed(tx: Transaction, id: string, stored: StoredContest): Promise<number> {
  const scores: StoredScore[] = [];
  const awards: Act[] = [];
  const lost: number[] = [];
  for (const { number, endedAt, ...result } of stored.played) {
    if (result.outcome === null) {
      lost.push(number);
      continue;
    }
    const scored = { ...score(stored.contest, result as Result, endedAt), number };
    scores.push(scored);
    const change = { pairingNumber: number, winnerIds: scored.winnerIds, formerWinnerIds: result.winnerIds };
    if (scored.amendment === 'awarded') awards.push({ action: 'awarded', by: 'server', ...change });
  }
  await stored.saveScores(scores);
  await addToLog(tx, id, ...awards);
  await stored.replay(lost, new Date());
  return lost.length;
}

/** For a tournament that is paused or has ended: the standings follow, and nobody is paired. */
async function stepStandings(tx: Transaction, locked: TournamentRow): Promise<TournamentRow> {
  const stored = await loadUpToDate(tx, locked);
  await scorePlayed(tx, locked.id, stored);
  rank(stored.contest);
  const changed = (await stored.saveEntrants()) || stored.played.length > 0;
  return changed ? saveTournament(tx, locked.id, {}) : locked;
}

async function stepPaused(tx: Transaction, locked: TournamentRow, pausedAt: Date): Promise<StepResult> {
  const nextAt = new Date(pausedAt.getTime() + LONGEST_PAUSE_MS);
  if (nextAt > new Date() && !(await organiserIsGone(tx, locked))) {
    return { row: await stepStandings(tx, locked), nextAt };
  }
  return { row: await resume(tx, locked, pausedAt, 'server'), paired: true, nextAt: new Date() };
}

/** Scores what is over, and pairs whoever can be paired. */
async function stepRunning(tx: Transaction, locked: TournamentRow, draw?: Draw): Promise<StepResult> {
  const { id } = locked;
  const stored = await loadUpToDate(tx, locked);
  const { contest, busy, played } = stored;
  const replayed = await scorePlayed(tx, id, stored);
  const now = Date.now();
  const { pairings, plan } = advance(contest, { now, busy, draw });
  await stored.addPairings(pairings);
  const changed = (await stored.saveEntrants()) || played.length + pairings.length > 0;
  const progress = { round: contest.round, pairingCount: { increment: pairings.length } };
  if (plan.next === 'end') {
    const row = await saveTournament(tx, id, {
      ...progress,
      status: 'ended',
      endedAt: new Date(now),
    });
    await recordFacts(tx, 'tournament.changed', [{ tournamentId: id, change: 'ended' }]);
    return { row };
  }

  const waiting = contest.format === 'arena' ? activeIn(contest).map(({ userId }) => userId) : [];
  const awaitsBusy = waiting.some((userId) => busy.has(userId) && !contest.paired.has(userId));
  const until = plan.next === 'wait' ? plan.until : undefined;
  const restMs = plan.next === 'draw' ? DRAWING_MS : awaitsBusy ? lookAgainMs(locked) : IDLE_MS;
  const nextAt = new Date(Math.min(until ?? Infinity, now + restMs));
  const data = { ...progress, version: { increment: Number(changed) } };
  return {
    row: await tx.tournament.update({ where: { id }, data }),
    paired: pairings.length + replayed > 0,
    toDraw: plan.next === 'draw' ? contest : undefined,
    nextAt,
  };
}

/** Does whatever is due. It is safe at any time, and any number of times. */
export async function step(tx: Transaction, locked: TournamentRow, draw?: Draw): Promise<StepResult> {
  if (locked.status === 'open') return stepOpen(tx, locked);
  if (locked.pausedAt) return stepPaused(tx, locked, locked.pausedAt);
  if (locked.status === 'running') return stepRunning(tx, locked, draw);
  if (locked.status === 'ended' && !locked.frozen) return { row: await stepStandings(tx, locked) };
  await voidPairings(tx, locked.id);
  return { row: locked };
}
