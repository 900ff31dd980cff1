import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { evolve, initialState, type LogEvent, type MatchState, publicEvent } from '../../core/engine';
import { SingleFlight, TimeSlices } from '../../infra';
import { LogStore } from '../log/log-store';
import { Frame } from './frame';

const PAGE = 100;

/** This many pages at the end of a log are read without queueing. Reconnecting players need only those. */
const RECENT_PAGES = 10;

/** The match's state at the end of a full page of its log. */
interface Bookmark {
  state: MatchState;
  entryId: string;
}

/** A public event. Its frame is made when the first reader needs it. */
interface FoldedEvent {
  before: MatchState;
  event: LogEvent;
  state: MatchState;
  frame?: Frame;
}

interface Page {
  steps: FoldedEvent[];
  /** Undefined for the last page, which is not full. */
  end?: Bookmark;
}

function framesOf({ steps }: Page, after: number, until: number): Frame[] {
  return steps.flatMap((step) => {
    if (step.state.seq <= after || step.state.seq > until) return [];
    const shown = !step.frame && publicEvent(step.before, step.event, step.state);
    if (shown) step.frame = Frame.of(shown);
    return step.frame ?? [];
  });
}

/**
 * Makes the frames that a reader has missed, by folding the log in Redis. Nobody is refused: readers share the
 * fold of each page, so the work under way is bounded by the length of the log, however many they are.
 */
@Injectable()
export class FrameRebuilder {
  /** With these, reading from the middle of a long match replays one page and not the whole log. */
  private readonly bookmarks = new LRUCache<string, Bookmark[]>({
    maxSize: 20_000,
    sizeCalculation: (bookmarks): number => bookmarks.length + 1,
  });
  private readonly pages = new SingleFlight<Page>();
  /** The first read of a long log has time slices of its own, since a player may be waiting for it. */
  private readonly slices = { firstFold: new TimeSlices(), oldPages: new TimeSlices() };

  constructor(private readonly logs: LogStore) {}

  /** The frames past `after`, up to the seq `until`. Fewer, if Redis does not have them. */
  async frames(matchId: string, after: number, until: number): Promise<Frame[]> {
    const bookmarks = this.bookmarks.get(matchId) ?? this.remember(matchId, []);
    const frames: Frame[] = [];
    for (let seq = after, pagesRead = 0, retried = false; seq < until; pagesRead++) {
      const index = bookmarks.findLastIndex(({ state }) => state.seq <= seq) + 1;
      const key = `${matchId} ${index}`;
      const joined = this.pages.has(key);
      const page = await this.pages.run(key, undefined, async () => {
        if (index < bookmarks.length - RECENT_PAGES) await this.slices.oldPages.turn();
        else if (pagesRead >= RECENT_PAGES) await this.slices.firstFold.turn();
        return this.foldPage(matchId, bookmarks[index - 1]);
      });
      if (page.end && index === bookmarks.length) {
        bookmarks.push(page.end);
        this.remember(matchId, bookmarks);
      }
      const reached = page.steps.at(-1)?.state.seq ?? seq;
      if (reached > seq) frames.push(...framesOf(page, seq, until));
      seq = Math.max(seq, reached);
      if (page.end) continue;
      // A read of the last page that was already under way may have begun before the newest events were written.
      if (!joined || retried) break;
      retried = true;
    }
    return frames;
  }

  private remember(matchId: string, bookmarks: Bookmark[]): Bookmark[] {
    // Delete first, because the cache does not recompute the size of a value that it already holds.
    this.bookmarks.delete(matchId);
    this.bookmarks.set(matchId, bookmarks);
    return bookmarks;
  }

  private async foldPage(matchId: string, from: Bookmark | undefined): Promise<Page> {
    const steps: FoldedEvent[] = [];
    for await (const { entries, lastId } of this.logs.pages(matchId, PAGE, from?.entryId)) {
      const setup = entries[0]?.setup;
      let state = from?.state ?? (setup && initialState(setup));
      if (!state) break;
      for (const event of entries.flatMap((entry) => entry.events ?? [])) {
        const before: MatchState = state;
        state = evolve(before, event);
        if (state.seq > before.seq) steps.push({ before, event, state });
      }
      return { steps, end: entries.length === PAGE ? { state, entryId: lastId } : undefined };
    }
    return { steps };
  }
}
