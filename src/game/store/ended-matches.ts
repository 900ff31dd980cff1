import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type MatchSetup, publicEvent } from '../../engine';
import { Database } from '../../platform/prisma/database';
import { isDatabaseOutage } from '../../platform/prisma/outage';
import { forEachInSlices } from '../../platform/slices';
import type { Match } from '../../protocol';
import { MatchRecord } from '../actor/record';
import { type Frame, frameOf } from '../feed/frame';
import { Journal, type MatchLog } from './journal';
import { unpackLog } from './packing';
import { matchFromRow, setupFromRow, WITH_SEATS } from './rows';

export interface FoldedLog {
  record: MatchRecord;
  frames: Frame[];
}

/** Reads matches that no actor runs: from PostgreSQL once archived, and until then from Redis. */
@Injectable()
export class EndedMatches {
  /** A reader that pages through a match should not have it folded for every page. Sized in events. */
  private readonly folded = new LRUCache<string, FoldedLog>({
    maxSize: 50_000,
    sizeCalculation: ({ frames }): number => frames.length + 20,
    ttl: 30_000,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: (matchId): Promise<FoldedLog | undefined> => this.foldEnded(matchId),
  });

  constructor(
    private readonly database: Database,
    private readonly journal: Journal,
  ) {}

  /** The row of a match: its setup always, and its final state once it is archived. */
  async stored(matchId: string): Promise<{ setup: MatchSetup; match: Match | null } | null> {
    const row = await this.database.match.findUnique({ where: { id: matchId }, include: WITH_SEATS });
    return row && { setup: setupFromRow(row), match: matchFromRow(row) };
  }

  async archivedAmong(matchIds: readonly string[]): Promise<string[]> {
    const where = { id: { in: [...matchIds] }, endedAt: { not: null } };
    return (await this.database.match.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  async log(matchId: string): Promise<MatchLog | null> {
    try {
      return (await this.archivedLog(matchId)) ?? (await this.journal.read(matchId));
    } catch (error) {
      const log = isDatabaseOutage(error) && (await this.journal.read(matchId));
      if (log) return log;
      throw error;
    }
  }

  /** Undefined unless the match has ended. */
  fold(matchId: string): Promise<FoldedLog | undefined> {
    return this.folded.fetch(matchId);
  }

  private async archivedLog(matchId: string): Promise<MatchLog | null> {
    const include = { ...WITH_SEATS, replay: true };
    const row = await this.database.match.findUnique({ where: { id: matchId }, include });
    if (!row?.replay) return null;
    return { setup: setupFromRow(row), events: await unpackLog(row.replay.log, row.replay.formatVersion) };
  }

  private async foldEnded(matchId: string): Promise<FoldedLog | undefined> {
    const log = await this.log(matchId);
    if (log?.events.at(-1)?.type !== 'ended') return undefined;
    const record = new MatchRecord(log.setup);
    const frames: Frame[] = [];
    await forEachInSlices(log.events, (event) => {
      const before = record.state;
      record.apply(event);
      const shown = publicEvent(before, event, record.state);
      if (shown) frames.push(frameOf(shown));
    });
    return { record, frames };
  }
}
