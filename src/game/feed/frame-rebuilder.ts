import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { initialState, type MatchSetup, type MatchState } from '../../engine';
import { LogStore } from '../../match-store';
import { foldFrames, type Frame } from './frame';

const PAGE = 100;

/** The table at the end of a full page of its log. */
interface Bookmark {
  state: MatchState;
  entryId: string;
}

/** Makes the frames that a reader has missed, by folding the log in Redis. */
@Injectable()
export class FrameRebuilder {
  /** So that a reader of a long match, above all a long poll, pays for one page and not for the whole log. */
  private readonly bookmarks = new LRUCache<string, readonly Bookmark[]>({
    maxSize: 5_000,
    sizeCalculation: (bookmarks): number => bookmarks.length,
  });

  constructor(private readonly logs: LogStore) {}

  /** The frames past `after`, up to the seq `until`. Fewer, if Redis does not have them. */
  async frames(matchId: string, after: number, until: number): Promise<Frame[]> {
    const frames: Frame[] = [];
    const passed = (this.bookmarks.get(matchId) ?? []).filter(({ state }) => state.seq <= after);
    let state = passed.at(-1)?.state;
    for await (const { entries, lastId } of this.logs.pages(matchId, PAGE, passed.at(-1)?.entryId)) {
      const setup: MatchSetup | undefined = state?.setup ?? entries[0]?.setup;
      if (!setup) break;
      const events = entries.flatMap((entry) => entry.events ?? []);
      const page = foldFrames(state ?? initialState(setup), events, after, until);
      frames.push(...page.frames);
      state = page.state;
      if (state.seq >= until) break;
      if (entries.length === PAGE) passed.push({ state, entryId: lastId });
    }
    if (passed.length > (this.bookmarks.peek(matchId)?.length ?? 0)) this.bookmarks.set(matchId, passed);
    return frames;
  }
}
