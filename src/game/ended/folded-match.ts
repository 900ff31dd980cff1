import { initialState, type LogEvent, type MatchState } from '../../engine';
import type { MatchLog } from '../../match-store';
import { foldRecord, type MatchRecord } from '../actor/record';
import { foldFrames, type Frame } from '../feed/frame';

const EVENTS_BETWEEN_BOOKMARKS = 100;

/** An ended match's log, with the table kept at every hundredth event so that any part is cheap to read. */
export class FoldedMatch {
  private constructor(
    readonly log: MatchLog,
    readonly record: MatchRecord,
    private readonly bookmarks: readonly MatchState[],
  ) {}

  static async of(log: MatchLog): Promise<FoldedMatch> {
    const bookmarks = [initialState(log.setup)];
    const record = await foldRecord(log, (state, index) => {
      if ((index + 1) % EVENTS_BETWEEN_BOOKMARKS === 0) bookmarks.push(state);
    });
    return new FoldedMatch(log, record, bookmarks);
  }

  /** The frames past `after`, up to the seq `until`. */
  frames(after: number, until: number): Frame[] {
    const index = this.bookmarks.findLastIndex(({ seq }) => seq <= after);
    const state = this.bookmarks[index] ?? initialState(this.log.setup);
    return foldFrames(state, this.eventsFrom(index * EVENTS_BETWEEN_BOOKMARKS), after, until).frames;
  }

  private *eventsFrom(start: number): Generator<LogEvent> {
    const { events } = this.log;
    for (let index = start; index < events.length; index++) yield events[index] as LogEvent;
  }
}
