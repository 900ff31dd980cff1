import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Limits, Problem } from '../platform';
import type { Match, MatchEvent } from '../protocol';
import type { Reader } from './feed/feed';
import { eventOf } from './feed/frame';
import { Feeds } from './feeds';
import { Matches } from './matches';

export interface EventPage {
  items: MatchEvent[];
  hasMore: boolean;
  ended: boolean;
}

export interface Poll {
  after: number;
  limit: number;
  waitMs: number;
  address: string;
  /** Calls back if the client goes away. */
  onAbort(listener: () => void): void;
}

/** Nobody can have seen an event that a running match has not had. */
export function assertReached(match: Match, after: number): void {
  if (after <= match.seq || match.status === 'ended') return;
  throw Problem.invalidField('after', `must be at most the match's seq, ${match.seq}`);
}

/** A match's events over REST. */
@Injectable()
export class LongPolls implements BeforeApplicationShutdown {
  private readonly waiting = new Set<() => void>();
  private closing = false;

  constructor(
    private readonly matches: Matches,
    private readonly feeds: Feeds,
    private readonly limits: Limits,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    this.closing = true;
    for (const wake of this.waiting) wake();
    // One turn of the event loop, for the answers to be written before their connections are closed.
    await new Promise(setImmediate);
  }

  async events(matchId: string, poll: Poll): Promise<EventPage> {
    const match = await this.matches.get(matchId);
    assertReached(match, poll.after);
    const quiet = match.seq === poll.after && match.status !== 'ended';
    const head = quiet && poll.waitMs > 0 ? await this.wait(matchId, poll) : match.seq;
    const until = Math.min(head, poll.after + poll.limit);
    const frames = await this.matches.frames(matchId, poll.after, until);
    const ended = match.status === 'ended' || (frames.at(-1)?.last ?? false);
    return { items: frames.map(({ text }) => eventOf(text)), hasMore: until < head, ended };
  }

  /** Resolves to the match's `seq` when it has moved on, or the time is up. */
  private async wait(matchId: string, poll: Poll): Promise<number> {
    const release = this.limits.hold('pollsOfAddress', poll.address);
    let wake = (): void => undefined;
    const woken = new Promise<void>((resolve) => (wake = resolve));
    const reader: Reader = {
      link: () => null,
      offer: (frame) => void ((frame.last || frame.seq > poll.after) && wake()),
      refresh: () => void (feed.head > poll.after && wake()),
    };
    const feed = this.feeds.join(matchId, reader);
    const timer = setTimeout(wake, poll.waitMs);
    this.waiting.add(wake);
    poll.onAbort(wake);
    try {
      const { status } = await this.feeds.snapshot(feed);
      if (feed.head <= poll.after && status !== 'ended' && !this.closing) await woken;
      return feed.head;
    } finally {
      clearTimeout(timer);
      this.waiting.delete(wake);
      this.feeds.leave(feed, reader, false);
      release();
    }
  }
}
