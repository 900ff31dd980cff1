import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { forEachInSlices } from '../../core/common';
import { beginPiece, Database, OnWork, sql, type Sql, WorkQueue } from '../../infra';
import { packJson, unpackJson } from '../../live';

/** A migration asks for it. Its subject is the id of the last match that is done. */
export const PACK_OLDER_MATCHES = 'pack older matches';

const MATCHES_A_STEP = 200;

/** Packs the setups, summaries and tallies that the migration to release 0.3.0 left as plain JSON. */
@Injectable()
export class Repacker {
  constructor(
    private readonly database: Database,
    private readonly work: WorkQueue,
  ) {}

  @OnWork(PACK_OLDER_MATCHES, { concurrency: 1 })
  async packAfter(after: string): Promise<void> {
    const rest = beginPiece();
    const matches = await this.database.query<{ id: string }>(sql`
      SELECT id FROM "Match" WHERE id > ${after} ORDER BY id LIMIT ${MATCHES_A_STEP}`);
    const ids = matches.map(({ id }) => id);
    await this.pack(sql`"Match"`, sql`id = ANY(${ids}::text[])`, ['setup', 'summary']);
    await this.pack(sql`"SeatTally"`, sql`"matchId" = ANY(${ids}::text[])`, ['tally']);
    await rest();
    const last = ids[MATCHES_A_STEP - 1];
    if (last) await this.work.add(this.database, PACK_OLDER_MATCHES, last);
  }

  /** A row that somebody has locked is skipped. It reads as well unpacked. */
  private async pack(table: Sql, chosen: Sql, columns: string[]): Promise<void> {
    const names = sql.raw(columns.join());
    await this.database.transaction(async (tx) => {
      const rows = await tx.query<{ ctid: string }>(sql`
        SELECT ctid::text, ${names} FROM ${table} WHERE ${chosen} FOR NO KEY UPDATE SKIP LOCKED`);
      const packed: object[] = [];
      await forEachInSlices(rows, (row) => packed.push(withBytesPacked(row)), nextTurn);
      await tx.query(sql`
        UPDATE ${table} stored SET (${names}) = (
          SELECT ${names} FROM json_populate_record(NULL::${table}, given))
        FROM json_array_elements(${JSON.stringify(packed)}::json) given
        WHERE ${chosen} AND stored.ctid = (given ->> 'ctid')::tid`);
    });
  }
}

/** Bytes become the text that PostgreSQL reads them from. */
function withBytesPacked(row: object): object {
  const entries = Object.entries(row).map(([name, value]): [string, unknown] => [
    name,
    value instanceof Uint8Array ? `\\x${packJson(unpackJson(value) as object).toString('hex')}` : value,
  ]);
  return Object.fromEntries(entries);
}
