import { Injectable } from '@nestjs/common';
import type { CaseKind } from '../../../core/wire';
import { type Facts, OnFact, sql, type Transaction } from '../../../infra';
import { readArchivedLog } from '../../../live';
import { leftEarly, NEW_ACCOUNT_MATCHES } from '../../ratings';
import { type JudgedSlap, prunedCount, type Scorecard, scorecardOf } from '../../stats';
import { type Evidence, lastClosedAt, openCase } from '../cases/open-case';
import { boosting, type Leaver, type RatedResult, RESULTS_JUDGED } from './boosting';
import { inhumanTiming, SLAPS_JUDGED, type TimedSlap, timedSlaps } from './timing';

interface RecentPlay {
  userId: string;
  slaps: TimedSlap[];
  results: RatedResult[];
}

type Judged = RecentPlay & { seat: number; archiveNumber: bigint; points: number | null };

/**
 * Private lobbies and bot accounts are where authors test scripts, so neither is judged. The lock holds up only a
 * deletion, which therefore comes wholly before this look or after what is written next.
 */
function peopleJudgedIn(tx: Transaction, matchId: string): Promise<Judged[]> {
  return tx.query<Judged>(sql`
    SELECT s.seat::int, s."userId", coalesce(r.slaps, '[]') AS slaps, coalesce(r.results, '[]') AS results,
      m."archiveNumber", s."ratingAfter" - s."ratingBefore" AS points
    FROM "Match" m
    JOIN "MatchSeat" s ON s."matchId" = m.id
    JOIN "User" u ON u.id = s."userId"
    LEFT JOIN "RecentPlay" r ON r."userId" = u.id
    WHERE m.id = ${matchId} AND (m.queue IS NOT NULL OR m."tournamentId" IS NOT NULL)
      AND s.result IS NOT NULL AND u.kind <> 'bot' AND u."deletedAt" IS NULL
    FOR KEY SHARE OF u`);
}

/** The opponents of this seat, if it won because they all left. */
async function leaversFor(
  tx: Transaction,
  winner: number,
  { seats }: Scorecard,
  before: bigint,
): Promise<Leaver[]> {
  const others = seats.filter(({ seat }) => seat !== winner);
  if (others.some(({ leftAtCard }) => leftAtCard === null)) return [];
  const leavers: Leaver[] = [];
  for (const { user, leftAtCard } of others) {
    const where = { userId: user.id, archiveNumber: { lt: before }, ratingAfter: { not: null } };
    let played = await tx.matchSeat.count({ where, take: NEW_ACCOUNT_MATCHES });
    if (played < NEW_ACCOUNT_MATCHES) played += await prunedCount(tx, user.id, 'rated');
    leavers.push({ userId: user.id, early: leftEarly(leftAtCard), isNew: played < NEW_ACCOUNT_MATCHES });
  }
  return leavers;
}

/** What a moderator has closed a case on is not brought up again. */
async function judge<Item extends { at: number }>(
  tx: Transaction,
  { userId, kind }: { userId: string; kind: CaseKind },
  items: readonly Item[],
  detect: (items: readonly Item[]) => Evidence | null,
): Promise<void> {
  if (!detect(items)) return;
  const closedAt = (await lastClosedAt(tx, userId, kind))?.getTime() ?? 0;
  const evidence = detect(items.filter(({ at }) => at > closedAt));
  if (evidence) await openCase(tx, { userId, kind, evidence });
}

/** Looks at each archived match of a queue or tournament. It opens cases, and does nothing else. */
@Injectable()
export class Detection {
  @OnFact('match.archived', 'detection')
  async inspect({ matchId }: Facts['match.archived'], tx: Transaction): Promise<void> {
    const people = await peopleJudgedIn(tx, matchId);
    if (people.length === 0) return;
    const log = await readArchivedLog(tx, matchId);
    // An operator has deleted the replay.
    if (!log) return;
    const judged: JudgedSlap[] = [];
    const scorecard = await scorecardOf(log, undefined, (slap) => judged.push(slap));

    const updated: RecentPlay[] = [];
    for (const { seat, userId, slaps, results, archiveNumber, points } of people) {
      slaps.push(
        ...timedSlaps(
          matchId,
          judged.filter(({ event }) => event.seat === seat),
        ),
      );
      await judge(tx, { userId, kind: 'inhuman_timing' }, slaps, inhumanTiming);

      if (points !== null) {
        const leavers = await leaversFor(tx, seat, scorecard, archiveNumber);
        results.push({ matchId, at: scorecard.state.at, leavers, points });
        if (leavers.length > 0) await judge(tx, { userId, kind: 'boosting' }, results, boosting);
      }
      // One short of a run, so that each run that is judged has something new in it.
      updated.push({
        userId,
        slaps: slaps.slice(1 - SLAPS_JUDGED),
        results: results.slice(1 - RESULTS_JUDGED),
      });
    }
    await tx.query(sql`
      INSERT INTO "RecentPlay"
      SELECT * FROM json_populate_recordset(NULL::"RecentPlay", ${JSON.stringify(updated)}::json)
      ON CONFLICT ("userId") DO UPDATE SET slaps = excluded.slaps, results = excluded.results`);
  }
}
