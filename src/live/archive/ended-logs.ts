import { Injectable } from '@nestjs/common';
import type { LogEvent, MatchSetup, MatchState } from '../../core/engine';
import type { Match } from '../../core/wire';
import { Problem, SingleFlight } from '../../infra';
import { Matches } from '../matches';
import { EndedMatches, MAX_WAIT_MS } from './ended-matches';
import type { FoldedMatch } from './folded-match';
import { NO_MATCH } from './pruning';

export const ENDED_ONLY = { ...NO_MATCH, 409: ['match_not_ended'] };

/**
 * A function that reads through a log once. It awaits `pause` every millisecond, which throws if every caller has
 * gone.
 */
type Pass<Result> = (
  log: { setup: MatchSetup; events: Iterable<LogEvent> },
  pause: () => Promise<void>,
) => Promise<Result>;

/** A cached log may have names that have since been changed or deleted. */
function setupWithUsersOf({ seats }: Match, setup: MatchSetup): MatchSetup {
  return { ...setup, users: seats.map(({ user }) => user) };
}

/**
 * How public routes read a match's private log: only once the match has ended.
 * Every method stops when its signal aborts, and throws `Busy` if its work cannot start soon.
 */
@Injectable()
export class EndedLogs {
  private readonly lookups = new SingleFlight<Match>();

  constructor(
    private readonly matches: Matches,
    private readonly ended: EndedMatches,
  ) {}

  /** A match's spectators all ask when it ends, and share one lookup. */
  async match(matchId: string, signal: AbortSignal): Promise<Match> {
    const joined = this.lookups.has(matchId);
    // Most are archived, and Redis need not be asked about those.
    const lookUp = async (): Promise<Match> =>
      (await this.ended.archived(matchId)) ?? this.matches.get(matchId);
    let match = await this.lookups.run(matchId, signal, lookUp);
    if (joined) await this.turn(signal);
    // A lookup that was already under way may have begun before the match ended.
    if (joined && match.status !== 'ended') match = await this.matches.get(matchId);
    if (match.status !== 'ended') throw Problem.conflict('match_not_ended', 'This match has not ended yet.');
    return match;
  }

  /** Await this after shared work, so that its callers are not all answered in one turn of the event loop. */
  turn(signal: AbortSignal): Promise<void> {
    return this.ended.slices.turn(signal);
  }

  async isLong(ended: Match, signal: AbortSignal): Promise<boolean> {
    return (await this.ended.kindOf(ended.id, signal)) === 'long';
  }

  async stateAt(ended: Match, seq: number, signal: AbortSignal): Promise<MatchState> {
    const folded = await this.fold(ended, signal);
    await this.turn(signal);
    return { ...folded.stateAt(seq), setup: setupWithUsersOf(ended, folded.setup) };
  }

  async read<Result>(ended: Match, signal: AbortSignal, pass: Pass<Result>): Promise<Result> {
    const kind = await this.ended.kindOf(ended.id, signal);
    const pause = (): Promise<void> => this.turn(signal);
    const run = async ({ setup, events }: Parameters<Pass<Result>>[0]): Promise<Result> => {
      await pause();
      return pass({ setup: setupWithUsersOf(ended, setup), events }, pause);
    };
    const queue = this.ended.queues[kind];
    if (kind === 'ordinary' && !this.ended.isFolded(ended.id)) {
      const readOnce = async (): Promise<{ result: Result } | null> => {
        const log = await this.ended.unfolded(ended.id, signal);
        return log && { result: await run(log) };
      };
      const done = await queue.run(readOnce, { signal, maxWaitMs: MAX_WAIT_MS });
      if (done) return done.result;
    }
    // A read that has already waited for its log to be loaded is not refused now, since that would waste the work.
    const maxWaitMs = this.ended.isFolded(ended.id) ? MAX_WAIT_MS : undefined;
    const folded = await this.fold(ended, signal);
    return queue.run(() => run({ setup: folded.setup, events: folded.events() }), { signal, maxWaitMs });
  }

  private async fold({ id }: Match, signal: AbortSignal): Promise<FoldedMatch> {
    const folded = await this.ended.fold(id, signal);
    if (folded) return folded;
    await this.ended.assertLogKept(id);
    throw Problem.unavailable("This match's log cannot be read just now.");
  }
}
