import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { among, Database, sql, type Sql, TABLE_CLAIMS } from '../../../infra';
import { SIGN_IN_LIFETIME_MS } from '../credentials/secrets';

const USERS_A_STEP = 200;

export interface UserColumn {
  table: string;
  column: string;
}

/** Removes the guests who have no sign-in left, and whom no other row names. */
@Injectable()
export class GuestRemoval implements OnModuleDestroy {
  private stopping = false;

  constructor(private readonly database: Database) {}

  onModuleDestroy(): void {
    this.stopping = true;
  }

  /** Gives how many have gone, or would go. */
  async remove({ dryRun = false } = {}): Promise<number> {
    const removable = await this.removable();
    let count = 0;
    for (let after = ''; !this.stopping;) {
      const users = await this.database.query<{ id: string; goes: boolean }>(sql`
        SELECT id, ${removable} AS goes FROM "User" u WHERE id > ${after} ORDER BY id LIMIT ${USERS_A_STEP}`);
      const last = users.at(-1);
      if (!last) break;
      const ids = users.filter(({ goes }) => goes).map(({ id }) => id);
      count += dryRun || ids.length === 0 ? ids.length : await this.delete(ids, removable);
      after = last.id;
    }
    return count;
  }

  /** Every column that is called `userId`, has a foreign key to User, or is in a claim's `userColumns`. */
  async userColumns(): Promise<UserColumn[]> {
    const found = await this.database.query<UserColumn>(sql`
      SELECT relname AS table, attname AS column FROM pg_class t JOIN pg_attribute a ON attrelid = t.oid
      WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND (attname = 'userId' OR EXISTS (
        SELECT FROM pg_constraint WHERE conrelid = t.oid AND conkey = ARRAY[attnum] AND confrelid = '"User"'::regclass))
      ORDER BY 1, 2`);
    const claims = new Map(Object.entries(TABLE_CLAIMS));
    const declared = [...claims].flatMap(([table, claim]) =>
      claim === 'impersonal' ? [] : (claim.userColumns ?? []).map((column) => ({ table, column })),
    );
    // The schema may also hold tables of the operator's own.
    return [...found.filter(({ table }) => claims.has(table)), ...declared];
  }

  /** A condition on the user `u`. A sign-in is a row that names its user too. */
  private async removable(): Promise<Sql> {
    // With OFFSET 0, PostgreSQL looks each user up in an index, and never reads a whole table.
    const unnamed = (await this.userColumns()).map(({ table, column }) =>
      sql.raw(`NOT EXISTS (SELECT FROM "${table}" WHERE "${column}" = u.id OFFSET 0)`),
    );
    // An admin can give a guest a new sign-in, so one who has logged out gets as long as one who has not.
    const unseenSince = new Date(Date.now() - SIGN_IN_LIFETIME_MS);
    return sql`(kind = 'guest' AND coalesce("lastSeenAt", "createdAt") < ${unseenSince} AND ${sql.join(unnamed, ' AND ')})`;
  }

  private delete(ids: string[], removable: Sql): Promise<number> {
    return this.database.transaction(async (tx) => {
      const locked = await tx.query<{ id: string }>(
        sql`SELECT id FROM "User" WHERE id ${among(ids)} FOR UPDATE SKIP LOCKED`,
      );
      // A statement of its own, so that it sees a row that was added just before the lock.
      const deleted = await tx.query(sql`
        DELETE FROM "User" u WHERE id ${among(locked.map(({ id }) => id))} AND ${removable} RETURNING true`);
      return deleted.length;
    });
  }
}
