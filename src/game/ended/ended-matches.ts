import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { LogStore, MatchArchive, type MatchLog } from '../../match-store';
import { isDatabaseOutage } from '../../platform';
import { FoldedMatch } from './folded-match';

/** Reads the logs of matches that no actor runs: from PostgreSQL once archived, and until then from Redis. */
@Injectable()
export class EndedMatches {
  /** A reader that pages through a match should not have it folded for every page. Sized in events. */
  private readonly folded = new LRUCache<string, FoldedMatch>({
    maxSize: 100_000,
    sizeCalculation: ({ log }): number => log.events.length + 20,
    ttl: 30_000,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: async (matchId): Promise<FoldedMatch | undefined> => {
      const log = await this.log(matchId);
      return log?.events.at(-1)?.type === 'ended' ? FoldedMatch.of(log) : undefined;
    },
  });

  constructor(
    private readonly archive: MatchArchive,
    private readonly logs: LogStore,
  ) {}

  /** The private log. Never show it to anyone before its last event is `ended`. */
  async log(matchId: string): Promise<MatchLog | null> {
    try {
      return (await this.archive.log(matchId)) ?? (await this.logs.read(matchId));
    } catch (error) {
      const log = isDatabaseOutage(error) && (await this.logs.read(matchId));
      if (log) return log;
      throw error;
    }
  }

  /** Undefined unless the match has ended. */
  fold(matchId: string): Promise<FoldedMatch | undefined> {
    return this.folded.fetch(matchId);
  }
}
