import { sql, type Sql } from '../../infra';

/** A row of HeadToHead, or an amount to add to one. */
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

/** Adds up who finished ahead of whom, for one of the two tables. */
class RivalryTable {
  private readonly byPair = new Map<string, Rivalry>();

  constructor(private readonly table: Sql) {}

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

  upsert(): Sql {
    return sql`
      INSERT INTO ${this.table} AS old
      SELECT * FROM json_populate_recordset(NULL::${this.table}, ${JSON.stringify([...this.byPair.values()])}::json)
      ON CONFLICT ("userId", "opponentId") DO UPDATE SET matches = old.matches + excluded.matches,
        wins = old.wins + excluded.wins, losses = old.losses + excluded.losses`;
  }
}

/** Changes to head-to-head records: those that a player sees, and those without private matches that others see. */
export class Rivalries {
  private readonly all = new RivalryTable(sql`"HeadToHead"`);
  private readonly listed = new RivalryTable(sql`"PublicHeadToHead"`);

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

  /** The parts of a WITH clause that add the changes to the stored records. */
  upserts(): Sql {
    return sql`rivalries AS (${this.all.upsert()}), public_rivalries AS (${this.listed.upsert()})`;
  }
}
