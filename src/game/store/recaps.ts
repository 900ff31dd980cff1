import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { evolve, initialState, type MatchState, publicEvent } from '../../engine';
import { type Frame, frameOf } from '../feed/frame';
import { Journal } from './journal';

const PAGE = 100;

/** The table at the end of a full page of its log. */
interface Bookmark {
  state: MatchState;
  entryId: string;
}

/** Makes the frames that a reader has missed, by folding the log in Redis. */
@Injectable()
export class Recaps {
  /** So that a reader of a long match, above all a long poll, pays for one page and not for the whole log. */
  private readonly bookmarks = new LRUCache<string, readonly Bookmark[]>({
    maxSize: 5_000,
    sizeCalculation: (bookmarks): number => bookmarks.length,
  });

  constructor(private readonly journal: Journal) {}

  /** The frames past `after`, up to the seq `until`. Fewer, if Redis does not have them. */
  async frames(matchId: string, after: number, until: number): Promise<Frame[]> {
    const frames: Frame[] = [];
    const passed = (this.bookmarks.get(matchId) ?? []).filter(({ state }) => state.seq <= after);
    let state = passed.at(-1)?.state;
    for await (const { entries, lastId } of this.journal.pages(matchId, PAGE, passed.at(-1)?.entryId)) {
      const setup = state?.setup ?? entries[0]?.setup;
      if (!setup) break;
      state ??= initialState(setup);
      for (const event of entries.flatMap(({ events = [] }) => events)) {
        const before: MatchState = state;
        state = evolve(before, event);
        const shown = state.seq > after && state.seq <= until && publicEvent(before, event, state);
        if (shown) frames.push(frameOf(shown));
      }
      if (entries.length === PAGE) passed.push({ state, entryId: lastId });
      if (state.seq >= until) break;
    }
    if (passed.length > (this.bookmarks.peek(matchId)?.length ?? 0)) this.bookmarks.set(matchId, passed);
    return frames;
  }
}
