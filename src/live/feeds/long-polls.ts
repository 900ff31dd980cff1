import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Match, MatchEvent } from '../../core/wire';
import { Admission, Authenticator, bearerToken, Limits, Pacer, Problem } from '../../infra';
import { Matches } from '../matches';
import type { Reader } from './feed';
import { Feeds } from './feeds';
import { CROWD_POLLS_OF_NODE, POLLS_OF_ADDRESS } from './limits';

export interface EventPage {
  items: MatchEvent[];
  hasMore: boolean;
  ended: boolean;
}

export interface LongPollRequest {
  after: number;
  limit: number;
  waitMs: number;
  address: string;
  authorization: string | undefined;
  /** Calls back if the client goes away. */
  onAbort(listener: () => void): void;
}

interface MatchProgress {
  head: number;
  ended: boolean;
}

/** Nobody can have seen an event that a running match has not had. */
export function assertReached(match: Match, after: number): void {
  if (after <= match.seq || match.status === 'ended') return;
  throw Problem.invalidField('after', `must be at most the match's seq, ${match.seq}`, 'too_large');
}

/** Polls past these numbers, for one match or for the node, are taken for a crowd of spectators. */
const FEW_POLLS = { ofMatch: 12, ofNode: 2_000 };

/** A poll that is further behind than this in an ended match is reading history, not finishing a game. */
const RECENT_EVENTS = 100;

/**
 * A match's events over REST. Every card would wake all of a match's polls at once and delay the race for it,
 * so a crowd is answered at a steady pace, from shared pages, and is shed under overload. Players are exempt.
 */
@Injectable()
export class LongPolls implements BeforeApplicationShutdown {
  private readonly waiting = new Set<() => void>();
  private readonly countsByMatch = new Map<string, number>();
  private count = 0;
  /** 800 answers a second. */
  private readonly crowdPacer = new Pacer(4, 5);
  private readonly crowdPages = new LRUCache<string, Promise<MatchEvent[]>>({ max: 50, ttl: 2_000 });
  private closing = false;

  constructor(
    private readonly matches: Matches,
    private readonly feeds: Feeds,
    private readonly limits: Limits,
    private readonly admission: Admission,
    private readonly authenticator: Authenticator,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    this.closing = true;
    for (const wake of this.waiting) wake();
    this.crowdPacer.releaseAll();
    // One turn of the event loop, for the answers to be written before their connections are closed.
    await new Promise(setImmediate);
  }

  async events(matchId: string, poll: LongPollRequest): Promise<EventPage> {
    const others = this.countsByMatch.get(matchId) ?? 0;
    const isBusy = others >= FEW_POLLS.ofMatch || this.count >= FEW_POLLS.ofNode;
    this.countPoll(matchId, 1);
    try {
      const isCrowd = isBusy && !(await this.isPlayer(matchId, poll));
      return await (isCrowd ? this.answerCrowd(matchId, poll) : this.answer(matchId, poll));
    } finally {
      this.countPoll(matchId, -1);
    }
  }

  private async answer(matchId: string, poll: LongPollRequest): Promise<EventPage> {
    const progress = await this.progress(matchId, poll);
    if (progress.ended && progress.head - poll.after > RECENT_EVENTS) this.admission.assertAdmits('reads');
    return this.page(progress, poll, (until) => this.read(matchId, poll.after, until));
  }

  private async answerCrowd(matchId: string, poll: LongPollRequest): Promise<EventPage> {
    this.admission.assertAdmits('reads');
    const release = this.limits.hold(CROWD_POLLS_OF_NODE, '');
    try {
      const progress = await this.progress(matchId, poll);
      if (!this.closing) await this.crowdPacer.turn();
      return await this.page(progress, poll, (until) => {
        const key = `${matchId} ${poll.after} ${until}`;
        const items = this.crowdPages.get(key) ?? this.read(matchId, poll.after, until);
        if (!this.crowdPages.has(key)) this.crowdPages.set(key, items);
        return items;
      });
    } finally {
      release();
    }
  }

  private async page(
    { head, ended }: MatchProgress,
    { after, limit }: LongPollRequest,
    read: (until: number) => Promise<MatchEvent[]>,
  ): Promise<EventPage> {
    const until = Math.min(head, after + limit);
    const items = await read(until);
    return { items, hasMore: until < head, ended: ended || items.at(-1)?.event === 'match.ended' };
  }

  private async read(matchId: string, after: number, until: number): Promise<MatchEvent[]> {
    return (await this.matches.frames(matchId, after, until)).map(({ event }) => event);
  }

  private async progress(matchId: string, poll: LongPollRequest): Promise<MatchProgress> {
    const match = await this.matches.get(matchId);
    assertReached(match, poll.after);
    const ended = match.status === 'ended';
    const waits = match.seq === poll.after && !ended && poll.waitMs > 0;
    return { head: waits ? await this.wait(matchId, poll) : match.seq, ended };
  }

  /** The route is public, so a token that is no good only makes its sender a spectator. */
  private async isPlayer(matchId: string, { authorization }: LongPollRequest): Promise<boolean> {
    try {
      const token = bearerToken(authorization);
      if (token === undefined) return false;
      const [caller, { seats }] = await Promise.all([
        this.authenticator.authenticate(token),
        this.matches.get(matchId),
      ]);
      return seats.some(({ user, status }) => user.id === caller.user.id && status !== 'left');
    } catch (error) {
      if (error instanceof Problem) return false;
      throw error;
    }
  }

  private countPoll(matchId: string, change: 1 | -1): void {
    const count = (this.countsByMatch.get(matchId) ?? 0) + change;
    this.count += change;
    if (count > 0) this.countsByMatch.set(matchId, count);
    else this.countsByMatch.delete(matchId);
  }

  /** Resolves to the match's `seq` when it has moved on, or the time is up. */
  private async wait(matchId: string, poll: LongPollRequest): Promise<number> {
    const release = this.limits.hold(POLLS_OF_ADDRESS, poll.address);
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
