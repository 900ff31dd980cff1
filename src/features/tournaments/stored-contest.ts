import {
  type PairingRow,
  sql,
  type Sql,
  TimeSlices,
  type TournamentRow,
  type Transaction,
} from '../../infra';
import type { Contest, Entrant, Result } from './formats/contest';
import type { NewPairing, Score } from './formats/run';
import { verdictOf } from './formats/verdicts';
import { endsAtOf, ENTRIES_WITH_PLAYERS, isDisqualified } from './rows';

// Rows travel as one JSON text each way: Prisma would hold the event loop while it looked at each of thousands.

/** An arena passes over a player who is due at another tournament's table within this time. */
const DUE_SOON_MS = 60_000;

/** Other work gets a turn after this many entrants have been read or written. */
const ENTRANTS_AT_ONCE = 200;
const slices = new TimeSlices();

const RESULT = sql`
  number, round, "table", "userIds", outcome, "winnerIds", "absentIds", coalesce(places, '{}') AS places, concession,
  amendment`;

type Played = Omit<Result, 'outcome'> & Pick<PairingRow, 'number' | 'outcome'> & { endedAt: number };
export type StoredScore = Score & Pick<PairingRow, 'number'>;

interface Loaded {
  paired: Record<string, number> | null;
  busy: string[] | null;
  deleted: string[] | null;
  disqualified: string[] | null;
  played: Played[] | null;
}

/** A query for those of an arena's players who are not to be paired now. */
function busyIn({ format }: TournamentRow): Sql {
  if (format !== 'arena') return sql`NULL`;
  return sql`
    SELECT json_agg("userId") FROM entrant
    WHERE "userId" IN (SELECT "userId" FROM "Activity" WHERE "userId" IN (SELECT "userId" FROM entrant))
      OR "userId" IN (
        SELECT unnest("userIds") FROM "TournamentPairing"
        WHERE status = 'waiting' AND "dueAt" < ${new Date(Date.now() + DUE_SOON_MS)})`;
}

/** A locked tournament in the form that the formats work on, and the way back to its rows. */
export class StoredContest {
  readonly contest: Contest;
  readonly busy: ReadonlySet<string>;
  readonly deleted: ReadonlySet<string>;
  /** The players whom a sanction keeps out now, whatever their entries say. */
  readonly disqualified: ReadonlySet<string>;
  /** The pairings that are over and not yet scored. One with no outcome was lost by the server. */
  readonly played: Played[];

  private constructor(
    private readonly tx: Transaction,
    private readonly row: TournamentRow,
    loaded: Loaded,
    entrants: Map<string, Entrant>,
    /** By user id, each entrant as JSON. */
    private readonly before: ReadonlyMap<string, string>,
  ) {
    const { format, seatCount, breakMs, rounds, bestOf, round } = row;
    const paired = new Map(Object.entries(loaded.paired ?? {}));
    this.contest = {
      format,
      seatCount,
      breakMs,
      rounds,
      bestOf,
      round,
      endsAt: endsAtOf(row),
      entrants,
      paired,
    };
    this.busy = new Set(loaded.busy);
    this.deleted = new Set(loaded.deleted);
    this.disqualified = new Set(loaded.disqualified);
    this.played = loaded.played ?? [];
  }

  static async load(tx: Transaction, row: TournamentRow): Promise<StoredContest> {
    const loaded = await tx.queryOne<{ lines: string | null; json: string }>(sql`
      WITH entrant AS (
        SELECT "userId", seed, position, rank, points, tiebreak, "matchesPlayed", "withdrawalReason", disqualified,
          eliminated, stale, progress
        FROM "TournamentEntry" WHERE "tournamentId" = ${row.id}
      ), unscored AS (
        SELECT ${RESULT}, status, (extract(epoch FROM "endedAt") * 1000)::float8 AS "endedAt"
        FROM "TournamentPairing"
        WHERE status IN ('waiting', 'held', 'playing', 'played') AND "tournamentId" = ${row.id}
      ), gone AS (
        SELECT entry."userId", player."deletedAt" IS NOT NULL AS deleted, ${isDisqualified()} AS disqualified
        FROM ${ENTRIES_WITH_PLAYERS} WHERE tournament.id = ${row.id}
      )
      SELECT (SELECT string_agg(row_to_json(entrant)::text, chr(10)) FROM entrant) AS lines, json_build_object(
        'paired', (SELECT json_object_agg(id, round) FROM unscored, unnest("userIds") AS id),
        'played', (SELECT json_agg(unscored ORDER BY number) FROM unscored WHERE status = 'played'),
        'busy', (${busyIn(row)}),
        'deleted', (SELECT json_agg("userId") FROM gone WHERE deleted),
        'disqualified', (SELECT json_agg("userId") FROM gone WHERE disqualified)
      )::text AS json`);
    const [entrants, before] = [new Map<string, Entrant>(), new Map<string, string>()];
    await slices.map(loaded.lines?.split('\n') ?? [], ENTRANTS_AT_ONCE, (line) => {
      const entrant = JSON.parse(line) as Entrant;
      entrants.set(entrant.userId, entrant);
      before.set(entrant.userId, JSON.stringify(entrant));
    });
    return new StoredContest(tx, row, JSON.parse(loaded.json) as Loaded, entrants, before);
  }

  /** The scored pairings of any of these players, in order. */
  async scoresOf(userIds: readonly string[]): Promise<StoredScore[]> {
    const scores = await this.tx.queryOne<{ json: string | null }>(sql`
      SELECT json_agg(score ORDER BY number)::text AS json FROM (
        SELECT ${RESULT}, points FROM "TournamentPairing"
        WHERE "tournamentId" = ${this.row.id} AND status = 'done' AND "userIds" && ${userIds}::text[]
      ) score`);
    return JSON.parse(scores.json ?? '[]') as StoredScore[];
  }

  /** Writes the entrants that have changed, and says whether there were any. */
  async saveEntrants(): Promise<boolean> {
    const all = await slices.map([...this.contest.entrants.values()], ENTRANTS_AT_ONCE, (entrant) => ({
      userId: entrant.userId,
      json: JSON.stringify(entrant),
    }));
    const changed = all.filter(({ userId, json }) => json !== this.before.get(userId));
    if (changed.length === 0) return false;
    await this.tx.query(sql`
      UPDATE "TournamentEntry" entry
      SET seed = new.seed, position = new.position, disqualified = new.disqualified, stale = new.stale,
        rank = new.rank, points = new.points, tiebreak = new.tiebreak, progress = new.progress,
        "matchesPlayed" = new."matchesPlayed", "withdrawalReason" = new."withdrawalReason", eliminated = new.eliminated
      FROM json_populate_recordset(NULL::"TournamentEntry", ${`[${changed.map(({ json }) => json).join()}]`}::json) new
      WHERE entry."tournamentId" = ${this.row.id} AND entry."userId" = new."userId"`);
    return true;
  }

  async saveScores(scores: readonly StoredScore[]): Promise<void> {
    if (scores.length === 0) return;
    await this.tx.query(sql`
      UPDATE "TournamentPairing" pairing
      SET status = 'done', points = new.points, outcome = new.outcome, "winnerIds" = new."winnerIds",
        "absentIds" = new."absentIds", places = new.places, concession = new.concession, amendment = new.amendment
      FROM json_populate_recordset(NULL::"TournamentPairing", ${JSON.stringify(scores)}::json) new
      WHERE pairing."tournamentId" = ${this.row.id} AND pairing.number = new.number`);
  }

  /** Sends pairings whose match was lost, or not dealt because of a pause, back to be seated. */
  async replay(numbers: readonly number[], now: Date): Promise<void> {
    if (numbers.length === 0) return;
    const { pausedAt } = this.row;
    await this.tx.query(sql`
      UPDATE "TournamentPairing"
      SET status = ${pausedAt ? 'held' : 'waiting'}::"PairingStatus", "dueAt" = ${pausedAt ?? now},
        "lostMatchIds" = "lostMatchIds" || "matchId", "matchId" = NULL, "endedAt" = NULL
      WHERE "tournamentId" = ${this.row.id} AND number = ANY(${numbers}::int[])`);
  }

  async addPairings(pairings: readonly NewPairing[]): Promise<void> {
    if (pairings.length === 0) return;
    const rows = pairings.map(({ round, table, userIds, dueAt, score }, index) => ({
      tournamentId: this.row.id,
      number: this.row.pairingCount + index + 1,
      round,
      table,
      userIds,
      status: score ? 'done' : 'waiting',
      dueAt: new Date(dueAt),
      lostMatchIds: [],
      ...(score ?? { ...verdictOf('void'), outcome: null, points: [] }),
    }));
    await this.tx.query(sql`
      INSERT INTO "TournamentPairing"
      SELECT * FROM json_populate_recordset(NULL::"TournamentPairing", ${JSON.stringify(rows)}::json)`);
  }
}
