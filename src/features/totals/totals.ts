import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, sql } from '../../infra';
import { Presence } from '../seating';
import type { TotalsDto } from './totals.dto';

const CACHE_MS = 2_000;

@Injectable()
export class Totals {
  /** Every home screen asks, so a node counts once for all of them. */
  private readonly cache = new LRUCache({ max: 1, ttl: CACHE_MS, fetchMethod: () => this.count() });

  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
  ) {}

  get(): Promise<TotalsDto> {
    return this.cache.forceFetch('totals');
  }

  private async count(): Promise<TotalsDto> {
    const midnight = new Date(new Date().setUTCHours(0, 0, 0, 0));
    const stored = await this.database.queryOne<Omit<TotalsDto, 'online'>>(sql`
      SELECT (SELECT count(*) FROM "Activity" WHERE type = 'match')::int AS playing,
        coalesce(max("onLastDay") FILTER (WHERE "lastDay" >= ${midnight}), 0) AS "matchesToday",
        coalesce(max(last), 0)::float8 AS "matchesTotal"
      FROM "ArchiveCounter"`);
    return { online: await this.presence.count(), ...stored };
  }
}
