import { Injectable } from '@nestjs/common';
import type { MatchLog } from '../match-store';
import { Problem, Semaphore } from '../platform';
import type { Match } from '../protocol';
import { EndedMatches } from './ended/ended-matches';
import { Matches } from './matches';

export const ENDED_ONLY = { 404: ['match_not_found'], 409: ['match_not_ended'] };

/** The way to a match's private log for whatever is shown to the public: it opens only once the match has ended. */
@Injectable()
export class EndedLogs {
  /** Each fold under way takes a slice of every turn of the event loop, and holds its match in memory. */
  private readonly folds = new Semaphore(2, 1_000, 'reading other matches');

  constructor(
    private readonly matches: Matches,
    private readonly ended: EndedMatches,
  ) {}

  async match(matchId: string): Promise<Match> {
    const match = await this.matches.get(matchId);
    if (match.status !== 'ended') throw Problem.conflict('match_not_ended', 'This match has not ended yet.');
    return match;
  }

  read<Result>(ended: Match, fold: (log: MatchLog) => Promise<Result>): Promise<Result> {
    return this.folds.run(async () => {
      const log = await this.ended.log(ended.id);
      if (log?.events.at(-1)?.type === 'ended') return fold(log);
      throw Problem.unavailable("This match's log cannot be read just now.");
    });
  }
}
