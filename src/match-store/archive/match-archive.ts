import { Injectable } from '@nestjs/common';
import type { MatchSetup } from '../../engine';
import { Database } from '../../platform';
import type { Match } from '../../protocol';
import type { MatchLog } from '../format';
import { logFromRow, matchFromRow, type MatchRow, setupFromRow, WITH_SEATS } from './rows';

export interface ArchivedMatch {
  row: MatchRow;
  match: Match;
}

/** Decoding this many rows takes about a millisecond. */
const ROWS_A_READ = 25;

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
  async find(matchId: string): Promise<{ setup: MatchSetup; match: Match | null } | null> {
    const row = await this.database.match.findUnique({ where: { id: matchId }, include: WITH_SEATS });
    return row && { setup: setupFromRow(row), match: matchFromRow(row) };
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
  async log(matchId: string): Promise<MatchLog | null> {
    const include = { ...WITH_SEATS, replay: true };
    const row = await this.database.match.findUnique({ where: { id: matchId }, include });
    return row?.replay ? logFromRow(row, row.replay) : null;
  }

  async logOf({ row }: ArchivedMatch): Promise<MatchLog> {
    return logFromRow(row, await this.database.replay.findUniqueOrThrow({ where: { matchId: row.id } }));
  }
}
