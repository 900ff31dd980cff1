import { Injectable } from '@nestjs/common';
import { buildReplay } from '../game/replay/build';
import { unpackLog } from '../game/store/packing';
import { matchFromRow, type MatchRow, setupFromRow, WITH_SEATS } from '../game/store/rows';
import { Database } from '../platform/prisma/database';
import type { Match, Replay } from '../protocol';

export interface StoredMatch {
  row: MatchRow;
  match: Match;
}

/** Decoding this many rows takes about a millisecond. */
const ROWS_A_READ = 25;

/** Reads archived matches by their ids, without asking Redis. */
@Injectable()
export class StoredMatches {
  constructor(private readonly database: Database) {}

  /** In the order given. */
  async read(matchIds: readonly string[]): Promise<StoredMatch[]> {
    const stored: StoredMatch[] = [];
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

  async replayOf({ row, match }: StoredMatch): Promise<Replay> {
    const { log, formatVersion } = await this.database.replay.findUniqueOrThrow({
      where: { matchId: row.id },
    });
    return buildReplay({ setup: setupFromRow(row), events: await unpackLog(log, formatVersion) }, match);
  }
}
