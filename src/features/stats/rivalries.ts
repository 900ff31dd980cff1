import { sql, type Sql } from '../../infra';

// PublicHeadToHead counts listed matches. For most pairs that is their whole record, so HeadToHead, which counts all
// matches, has a row only for those who have met in a private lobby.

/** A row of either table, or an amount to add to one. */
export interface Rivalry {
  userId: string;
  opponentId: string;
  matches: number;
  wins: number;
  losses: number;
}

/** Where a player finished in one match. */
export interface Placing {
  user: { id: string };
  place: number;
}

/** A subquery of the records that meet a condition, with private matches counted. Its rows are not in order. */
export function wholeRecords(condition: Sql, orderAndLimit = sql.empty): Sql {
  return sql`(
    (SELECT * FROM "HeadToHead" WHERE ${condition} ${orderAndLimit})
    UNION ALL
    (SELECT * FROM "PublicHeadToHead" listed WHERE ${condition} AND NOT EXISTS (
      SELECT FROM "HeadToHead" WHERE "userId" = listed."userId" AND "opponentId" = listed."opponentId" OFFSET 0)
    ${orderAndLimit}))`;
}

/** Adds up who finished ahead of whom, for one of the two tables. */
class RivalryTable {
  readonly byPair = new Map<string, Rivalry>();

  add(player: Placing, placings: readonly Placing[], times: number): void {
    for (const opponent of placings.filter((other) => other !== player)) {
      const rivalry = this.between(player.user.id, opponent.user.id);
      rivalry.matches += times;
      if (player.place < opponent.place) rivalry.wins += times;
      if (player.place > opponent.place) rivalry.losses += times;
    }
  }

  addRecord({ userId, opponentId, matches, wins, losses }: Rivalry): void {
    const rivalry = this.between(userId, opponentId);
    rivalry.matches += matches;
    rivalry.wins += wins;
    rivalry.losses += losses;
  }

  private between(userId: string, opponentId: string): Rivalry {
    const pair = `${userId} ${opponentId}`;
    const rivalry = this.byPair.get(pair) ?? { userId, opponentId, matches: 0, wins: 0, losses: 0 };
    this.byPair.set(pair, rivalry);
    return rivalry;
  }
}

/** Changes to head-to-head records: those that a player sees, and those without private matches that others see. */
export class Rivalries {
  private readonly all = new RivalryTable();
  private readonly listed = new RivalryTable();

  /** Counts one match from the side of `player`, who is one of `placings`. `times` is -1 to take it out. */
  add(player: Placing, placings: readonly Placing[], listed: boolean, times: 1 | -1 = 1): void {
    this.all.add(player, placings, times);
    if (listed) this.listed.add(player, placings, times);
  }

  /** Counts many matches against one opponent at once. */
  addRecord(record: Rivalry, listed: boolean): void {
    this.all.addRecord(record);
    if (listed) this.listed.addRecord(record);
  }

  /** The parts of a WITH clause that add the changes to the stored records. The players must be locked. */
  upserts(): Sql {
    const listed = [...this.listed.byPair.values()];
    const all = [...this.all.byPair].map(([pair, change]) => ({
      ...change,
      private: change.matches !== this.listed.byPair.get(pair)?.matches,
    }));
    const ofPair = sql`WHERE "userId" = change."userId" AND "opponentId" = change."opponentId" OFFSET 0`;
    const sumOf = (name: string): Sql => sql.raw(`coalesce(own.${name}, listed.${name}, 0) + change.${name}`);
    return sql`rivalries AS (
      INSERT INTO "HeadToHead"
      SELECT change."userId", change."opponentId", ${sql.join(['matches', 'wins', 'losses'].map(sumOf))}
      FROM json_to_recordset(${JSON.stringify(all)}::json)
        AS change("userId" text, "opponentId" text, matches int, wins int, losses int, private boolean)
      LEFT JOIN LATERAL (SELECT * FROM "HeadToHead" ${ofPair}) own ON true
      LEFT JOIN LATERAL (SELECT * FROM "PublicHeadToHead" ${ofPair}) listed ON true
      WHERE change.private OR own.matches IS NOT NULL
      ON CONFLICT ("userId", "opponentId") DO UPDATE SET matches = excluded.matches, wins = excluded.wins,
        losses = excluded.losses
    ), public_rivalries AS (
      INSERT INTO "PublicHeadToHead" AS old
      SELECT * FROM json_populate_recordset(NULL::"PublicHeadToHead", ${JSON.stringify(listed)}::json)
      ON CONFLICT ("userId", "opponentId") DO UPDATE SET matches = old.matches + excluded.matches,
        wins = old.wins + excluded.wins, losses = old.losses + excluded.losses)`;
  }
}
