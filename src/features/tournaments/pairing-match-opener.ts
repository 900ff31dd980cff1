import { Injectable } from '@nestjs/common';
import type { Histogram } from 'prom-client';
import {
  Admission,
  among,
  Database,
  Logger,
  Metrics,
  OnWork,
  type PairingRow,
  Semaphore,
  sql,
  type TournamentRow,
} from '../../infra';
import { Activities, Presence, Seating, type SeatingChange } from '../seating';
import { maintenanceText } from '../server';
import { Announcer } from './announcer';
import { Director } from './director';
import { verdictWithout } from './formats/verdicts';
import { lookAgainMs } from './limits';
import { rulesOf } from './rows';
import { ONE_BY_ORGANISER, OPEN_MATCHES } from './work';

/** How soon a tournament is looked at again while the node or the server starts no matches. */
const RETRY_MS = 1_000;

/** After this many pairings, other organisers get their turn. */
const BATCH = 48;

/** Leaves half of the database's connections to requests. */
const SEATED_AT_ONCE = 8;

/** A run for players of whom none is online stops after this long, and the work queue rests before the next. */
const UNATTENDED_MS = 50;

const TOURNAMENTS_AT_ONCE = 16;

/** How long a due pairing waits for the end of a player's other match, which is as long as a tournament's can last. */
const MATCH_WAIT_MS = 900_000;

type Due = Pick<PairingRow, 'number' | 'userIds' | 'dueAt'> & {
  /** Its players who are in another match, and have been waited for long enough. */
  lateIds: string[];
};

/** A closed pairing has ended without a match. */
type Outcome = 'seated' | 'busy' | 'closed';

function isDecided(outcome: Outcome | undefined): boolean {
  return outcome === 'seated' || outcome === 'closed';
}

/** Opens the matches of a tournament's pairings as they fall due. */
@Injectable()
export class PairingMatchOpener {
  private readonly transactions = new Semaphore(SEATED_AT_ONCE, Infinity, 'seating pairings');
  private readonly waits: Histogram;

  constructor(
    private readonly database: Database,
    private readonly seating: Seating,
    private readonly activities: Activities,
    private readonly presence: Presence,
    private readonly announcer: Announcer,
    private readonly director: Director,
    private readonly admission: Admission,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    const help = 'How long after it was due a pairing got its match.';
    this.waits = metrics.histogram('tournament_seating_seconds', help, [0.1, 0.25, 0.5, 1, 2, 5, 10, 30]);
  }

  @OnWork(OPEN_MATCHES, { ...ONE_BY_ORGANISER, concurrency: TOURNAMENTS_AT_ONCE })
  async openDue(id: string): Promise<Date | null> {
    // An overloaded node leaves it to later. The time is random, so that another node may get it then.
    if (!this.admission.hasRoomForMatches) return new Date(Date.now() + Math.random() * RETRY_MS);
    // Nobody forfeits, or is called out of a lobby, for a match that cannot start.
    if ((await maintenanceText(this.database)) !== null) return new Date(Date.now() + RETRY_MS);
    const now = new Date();
    const tournament = await this.database.tournament.findUniqueOrThrow({ where: { id } });
    const batch = await this.decidable(tournament, now);
    const outcomes = await this.seatAll(tournament, batch);
    if (outcomes.includes('closed')) await this.director.stepSoon(this.database, tournament);
    if (outcomes.includes('seated')) {
      await this.database.query(sql`UPDATE "Tournament" SET version = version + 1 WHERE id = ${id}`);
      this.announcer.soon(id);
    }
    const hasMore = batch.length === BATCH || outcomes.length < batch.length;
    if (hasMore && outcomes.some(isDecided)) return now;
    const { nextAt } = await this.database.queryOne<{ nextAt: Date | null }>(sql`
      SELECT min(CASE WHEN "dueAt" > ${now} THEN "dueAt" ELSE ${new Date(Date.now() + lookAgainMs(tournament))} END) AS "nextAt"
      FROM "TournamentPairing" WHERE status = 'waiting' AND "tournamentId" = ${id}`);
    return nextAt;
  }

  /**
   * The due pairings, without those that can only go on waiting for a player's other match: they cost no query of
   * their own. A match of another tournament, or one that began after this one did, is waited for. Any other gets
   * `readyMs`.
   */
  private decidable({ id, format, readyMs, startedAt }: TournamentRow, now: Date): Promise<Due[]> {
    const ago = (ms: number): Date => new Date(now.getTime() - ms);
    return this.database.query(sql`
      SELECT number, "userIds", "dueAt", coalesce("lateIds", '{}') AS "lateIds"
      FROM "TournamentPairing" pairing, LATERAL (
        SELECT count(*) AS playing, array_agg("userId") FILTER (
          WHERE pairing."dueAt" <= ${ago(MATCH_WAIT_MS)} OR (
            pairing."dueAt" <= ${ago(readyMs)}
            AND NOT EXISTS (SELECT FROM "TournamentPairing" WHERE "matchId" = "refId")
            AND NOT EXISTS (SELECT FROM "Match" WHERE id = "refId" AND "createdAt" >= ${startedAt}))
        ) AS "lateIds"
        FROM "Activity" WHERE "userId" = ANY(pairing."userIds") AND type = 'match'
      ) others
      WHERE status = 'waiting' AND "tournamentId" = ${id} AND "dueAt" <= ${now} AND (
        ${format === 'arena'} OR playing = 0 OR "lateIds" IS NOT NULL
        OR "userIds" && ARRAY(
          SELECT id FROM "TournamentEntry" JOIN "User" ON id = "userId" WHERE "tournamentId" = ${id}
            AND ("withdrawalReason" IS NOT NULL OR disqualified OR "deletedAt" IS NOT NULL OR "bannedUntil" > ${now})))
      ORDER BY "dueAt", number LIMIT ${BATCH}`);
  }

  /** If none of the players is online, nobody waits for these pairings, and only a few are seated, one by one. */
  private async seatAll(tournament: TournamentRow, batch: readonly Due[]): Promise<(Outcome | undefined)[]> {
    const seat = (due: Due): Promise<Outcome | undefined> =>
      this.transactions
        .run(() => this.seat(tournament, due))
        // The transaction has rolled back, so the pairing still waits.
        .catch((error: unknown) => void this.logger.problemFor(error, { tournamentId: tournament.id }));
    const online = await this.presence.among(batch.flatMap(({ userIds }) => userIds));
    if (online.size > 0) return Promise.all(batch.map(seat));
    const outcomes: (Outcome | undefined)[] = [];
    const stopAt = performance.now() + UNATTENDED_MS;
    for (const due of batch) {
      outcomes.push(await seat(due));
      if (performance.now() > stopAt && outcomes.some(isDecided)) break;
    }
    return outcomes;
  }

  private async seat(tournament: TournamentRow, due: Due): Promise<Outcome> {
    await this.admission.acceptQueue.emptied();
    let outcome = await this.seating.change((change) => this.open(change, tournament, due, false));
    if (outcome === 'busy') {
      // A player may only seem busy, with a match that they have left or that is not yet archived.
      for (const userId of due.userIds) await this.activities.forgetFinished(userId);
      if (tournament.format !== 'arena') await this.callFromLobbiesAndQueues(due);
      outcome = await this.seating.change((change) => this.open(change, tournament, due, true));
    }
    if (outcome === 'seated') this.waits.observe(Math.max(0, Date.now() - due.dueAt.getTime()) / 1000);
    return outcome;
  }

  private async callFromLobbiesAndQueues({ userIds }: Due): Promise<void> {
    for (const [userId, { type }] of await this.activities.recorded(userIds)) {
      if (type !== 'match') await this.seating.withdraw(userId);
    }
  }

  /** The pairing stops waiting in the transaction that opens its match, so it gets exactly one. */
  private async open(
    change: SeatingChange,
    tournament: TournamentRow,
    due: Due,
    mayGiveUp: boolean,
  ): Promise<Outcome> {
    const { tx } = change;
    const { id: tournamentId, readyMs } = tournament;
    const { number, userIds } = due;
    const where = { tournamentId, number, status: 'waiting' as const };
    const occupants = await change.lock(userIds);
    const withdrawn = await tx.query<{ userId: string }>(sql`
        SELECT "userId" FROM "TournamentEntry"
        WHERE "tournamentId" = ${tournamentId} AND "userId" ${among(userIds)} 
          AND ("withdrawalReason" IS NOT NULL OR disqualified)`);
    const close = async (absentIds: string[]): Promise<'closed'> => {
      const data = { status: 'played' as const, endedAt: new Date(), ...verdictWithout(userIds, absentIds) };
      await tx.tournamentPairing.updateMany({ where, data });
      return 'closed';
    };

    const goneIds = userIds.filter(
      (id) => !occupants.has(id) || withdrawn.some(({ userId }) => userId === id),
    );
    // A player who has gone straight back to a lobby or a queue is seated all the same.
    const mayInterrupt = mayGiveUp && tournament.format !== 'arena';
    const busyIds = userIds.filter((id) => {
      const activity = occupants.get(id)?.activity;
      return activity && (activity.type === 'match' || !mayInterrupt);
    });
    if (goneIds.length + busyIds.length > 0) {
      if (goneIds.length === 0 && !mayGiveUp) return 'busy';
      // An arena has other opponents to offer, so there nobody waits, forfeits or wins for this.
      if (tournament.format === 'arena') return close([]);
      if (goneIds.length > 0) return close(goneIds);
      const lateIds = busyIds.filter((id) => due.lateIds.includes(id));
      return lateIds.length > 0 ? close(lateIds) : 'busy';
    }

    const users = userIds.flatMap((id) => occupants.get(id)?.user ?? []);
    const rules = rulesOf(tournament);
    const setup = await change.newSetup({
      users,
      rules,
      queue: null,
      rated: false,
      fixedDeal: null,
      readyMs,
      tournamentId,
    });
    const taken = await tx.query(sql`
      UPDATE "TournamentPairing" SET status = 'playing', "matchId" = ${setup.id}
      WHERE "tournamentId" = ${tournamentId} AND number = ${number} AND status = 'waiting' RETURNING number`);
    if (taken.length === 0) return 'closed';
    await change.openMatch(setup, { listed: tournament.visibility === 'public' });
    return 'seated';
  }
}
