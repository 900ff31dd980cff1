import { Injectable } from '@nestjs/common';
import type { LogEvent, MatchSetup } from '../../core/engine';
import type { Match } from '../../core/wire';
import { Database, type Problem, sql, type Transaction } from '../../infra';
import type { MatchLog } from '../log/format';
import { unpackPages, unpacksToMoreThan } from './packing';
import { matchPruned, missingMatch } from './pruning';
import {
  matchFromRow,
  type MatchRow,
  readArchivedLog,
  setupFromRow,
  SHOWN_SEATS,
  type ShownRow,
  WITH_SEATS,
} from './rows';

export interface ArchivedMatch {
  row: MatchRow;
  match: Match;
}

export interface OpenLog {
  setup: MatchSetup;
  /** Can be read once. */
  pages: AsyncIterable<LogEvent[]>;
  /**
   * Whether the unpacked log is longer than `bytes`. Its size is not stored, so this unpacks up to that much. A
   * packed log above `PIECE_BYTES` counts as longer without being fetched, since logs pack to well under a tenth.
   */
  exceeds(bytes: number): Promise<boolean>;
}

/** Decoding this many rows takes about a millisecond. */
const ROWS_A_READ = 25;

/** A packed log is fetched in pieces of this size, since the driver decodes each in one go. */
const PIECE_BYTES = 65_536;

/** Null for a log of more than one piece. */
const SMALL_LOG = sql`CASE WHEN octet_length(log) <= ${PIECE_BYTES}::int THEN log END AS log`;

/** Reads matches from PostgreSQL. */
@Injectable()
export class MatchArchive {
  constructor(private readonly database: Database) {}

  /** Those of these matches that are archived, in the order given. */
  async read(matchIds: readonly string[]): Promise<ArchivedMatch[]> {
    const stored: ArchivedMatch[] = [];
    for (let start = 0; start < matchIds.length; start += ROWS_A_READ) {
      const ids = matchIds.slice(start, start + ROWS_A_READ);
      const rows = await this.database.match.findMany({ where: { id: { in: ids } }, include: WITH_SEATS });
      for (const row of rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) {
        const match = matchFromRow(row);
        if (match) stored.push({ row, match });
      }
    }
    return stored;
  }

  /** A match's setup and, once it is archived, how it ended. Null if it was never seated. */
  async find(
    matchId: string,
    tx: Transaction = this.database,
  ): Promise<{ setup: MatchSetup; match: Match | null } | null> {
    const [row] = await tx.query<ShownRow>(sql`
      SELECT "formatVersion", setup, summary, ${SHOWN_SEATS} FROM "Match" m WHERE id = ${matchId}`);
    return row ? { setup: setupFromRow(row), match: matchFromRow(row) } : null;
  }

  /** The answer for a match that has no row. */
  missing(matchId: string): Promise<Problem> {
    return missingMatch(this.database, matchId);
  }

  /** Throws if the match's log is gone for good: it was pruned, or its replay was deleted by hand. */
  async assertLogKept(matchId: string): Promise<void> {
    const [row] = await this.database.query<{ lost: boolean }>(sql`
      SELECT "endedAt" IS NOT NULL AND NOT EXISTS (SELECT FROM "Replay" WHERE "matchId" = m.id) AS lost
      FROM "Match" m WHERE id = ${matchId}`);
    if (!row) throw await this.missing(matchId);
    if (row.lost) throw matchPruned("This match's replay has been deleted. Only its result is left.");
  }

  async archivedAmong(matchIds: readonly string[]): Promise<string[]> {
    const where = { id: { in: [...matchIds] }, endedAt: { not: null } };
    return (await this.database.match.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  /** The setups of those of these matches that are seated and not yet archived. */
  async unarchivedSetups(matchIds: readonly string[]): Promise<MatchSetup[]> {
    const where = { id: { in: [...matchIds] }, endedAt: null };
    return (await this.database.match.findMany({ where, include: WITH_SEATS })).map(setupFromRow);
  }

  /** Null until the match is archived. */
  log(matchId: string): Promise<MatchLog | null> {
    return readArchivedLog(this.database, matchId);
  }

  /** Like `log`, but the events are fetched and unpacked only as they are read. */
  async openLog(matchId: string): Promise<OpenLog | null> {
    const [row] = await this.database.query<
      Omit<ShownRow, 'summary'> & { logVersion: number; log: Uint8Array | null }
    >(sql`
      SELECT m."formatVersion", setup, ${SHOWN_SEATS}, r."formatVersion" AS "logVersion", ${SMALL_LOG}
      FROM "Match" m JOIN "Replay" r ON r."matchId" = m.id WHERE m.id = ${matchId}`);
    if (!row) return null;
    return {
      setup: setupFromRow(row),
      pages: unpackPages(row.log ?? this.pieces(matchId), row.logVersion),
      exceeds: async (bytes) => row.log === null || unpacksToMoreThan(row.log, bytes),
    };
  }

  private async *pieces(matchId: string): AsyncGenerator<Uint8Array> {
    for (let start = 1; ; start += PIECE_BYTES) {
      const [row] = await this.database.query<{ piece: Uint8Array }>(sql`
        SELECT substring(log FROM ${start}::int FOR ${PIECE_BYTES}::int) AS piece
        FROM "Replay" WHERE "matchId" = ${matchId}`);
      if (row) yield row.piece;
      if (row?.piece.length !== PIECE_BYTES) return;
    }
  }
}
