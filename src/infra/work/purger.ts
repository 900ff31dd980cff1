import { Injectable, type OnModuleDestroy, SetMetadata } from '@nestjs/common';
import { Discovery, type HandlerDecorator } from '../hooks/discovery';
import { Database } from '../postgres/database';
import type { Prisma } from '../postgres/row-types';
import { sql, type Sql } from '../postgres/sql';
import { tryJobLock } from '../redis/job-lock';
import { Redis } from '../redis/redis';
import { Every } from './background-jobs';

const PURGE = 'rottesmell:purge';
const EVERY_MS = 60_000;
const BATCH = 1_000;

/** A table gets at most this long in one run, so that a backlog in one holds up no other. */
const TABLE_MS = 20_000;

/** Marks a provider's method as giving the condition for the rows of a table that are no longer needed. */
export function Purge(table: Prisma.ModelName): HandlerDecorator<() => Sql> {
  return SetMetadata(PURGE, table);
}

/** Deletes the rows that features have declared with `@Purge`, in small steps that wait for no lock. */
@Injectable()
export class Purger implements OnModuleDestroy {
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly redis: Redis,
    private readonly discovery: Discovery,
  ) {}

  onModuleDestroy(): void {
    this.stopping = true;
  }

  @Every(EVERY_MS)
  async purgeOnOneNode(): Promise<void> {
    if (await tryJobLock(this.redis, 'purge', EVERY_MS / 2)) await this.purge();
  }

  async purge(): Promise<void> {
    for (const { metadata, handler: condition } of this.discovery.methods<string, () => Sql>(PURGE)) {
      const table = sql.raw(`"${metadata}"`);
      for (const stopAt = performance.now() + TABLE_MS; performance.now() < stopAt && !this.stopping;) {
        const deleted = await this.database.query(sql`
          DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM ${table} WHERE ${condition()} LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
          RETURNING true`);
        if (deleted.length < BATCH) break;
      }
    }
  }
}
