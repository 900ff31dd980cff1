import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Chores } from '../../platform/chores';
import { Broadcast } from '../../platform/redis/broadcast';
import type { Match } from '../../protocol';
import { interrupted } from '../actor/actor';
import { NodeBus } from '../cluster/node-bus';
import { Router } from '../cluster/router';
import { Tables } from '../cluster/tables';
import { Matches } from '../matches';
import { Feed, type Reader } from './feed';
import { type Frame, parseFrame } from './frame';

const REPORT_EVERY_MS = 1_000;

/** The matches that are followed on this node, wherever they run. */
@Injectable()
export class Feeds implements OnApplicationBootstrap {
  private readonly feeds = new Map<string, Feed>();
  private readonly changed = new Set<Feed>();

  constructor(
    private readonly matches: Matches,
    private readonly router: Router,
    private readonly chores: Chores,
    tables: Tables,
    bus: NodeBus,
    broadcast: Broadcast,
  ) {
    const presence = (matchId: string, connected: boolean[]): void =>
      this.feeds.get(matchId)?.advance({ connected });
    tables.listen({
      frames: (matchId, frames) => this.feeds.get(matchId)?.deliver(frames),
      opened: ({ setup }) => this.reportOn(setup.id),
      presence,
    });
    bus.hear('frames', ({ matchId, texts }) => this.feeds.get(matchId)?.deliver(texts.map(parseFrame)));
    bus.hear('presence', ({ matchId, connected }) => presence(matchId, connected));
    broadcast.on('adopted', ({ matchIds }) => matchIds.forEach((matchId) => this.reportOn(matchId)));
  }

  onApplicationBootstrap(): void {
    // Pub/sub loses messages, so every report also asks how far the match has come.
    this.chores.every(REPORT_EVERY_MS, 'report readers', () => {
      for (const feed of this.feeds.values()) if (!this.router.running(feed.matchId)) this.report(feed);
    });
  }

  /** From now on the reader is offered the match's frames. It must `leave`, even if `snapshot` fails. */
  join(matchId: string, reader: Reader): Feed {
    const feed = this.feeds.get(matchId) ?? new Feed(matchId, this.readLog);
    this.feeds.set(matchId, feed);
    // A new list, as a reader may come or go while frames are being delivered.
    feed.readers = [...feed.readers, reader];
    return feed;
  }

  /** The match as it stands. Every later frame reaches the feed, live or through its `head`. */
  async snapshot(feed: Feed): Promise<Match> {
    const match = await this.matches.get(feed.matchId, () => feed.watch());
    feed.head = Math.max(feed.head, match.seq);
    return match;
  }

  /** A player has seen more than the match has had. Throws `unavailable` if that ends the match. */
  async dispute({ matchId }: Feed, userId: string, seq: number): Promise<void> {
    if ((await this.router.dispute(matchId, userId, seq)) !== false) throw interrupted();
  }

  leave(feed: Feed, reader: Reader, tellOwner: boolean): void {
    feed.readers = feed.readers.filter((other) => other !== reader);
    if (feed.readers.length === 0 && this.feeds.get(feed.matchId) === feed) this.feeds.delete(feed.matchId);
    if (tellOwner) this.report(feed);
  }

  /** Tells the match's owner, within this turn of the event loop, that the feed's links have changed. */
  report(feed: Feed): void {
    if (this.changed.size === 0)
      setImmediate(() => this.chores.background('report readers', this.sendReports()));
    this.changed.add(feed);
  }

  private readonly readLog = (matchId: string, after: number, until: number): Promise<Frame[]> =>
    this.matches.frames(matchId, after, until);

  private reportOn(matchId: string): void {
    const feed = this.feeds.get(matchId);
    if (feed) this.report(feed);
  }

  private async sendReports(): Promise<void> {
    // A feed that has emptied must not speak for the one that has taken its place.
    const feeds = [...this.changed].map((feed) => this.feeds.get(feed.matchId) ?? feed);
    this.changed.clear();
    await this.router.watch(feeds, (feed, progress) => {
      if (progress) feed.advance(progress);
      else if (feed.readers.length > 0) this.chores.background('finish a feed', this.finish(feed));
    });
  }

  /** The match runs nowhere, and its readers have not heard that it ended. */
  private async finish(feed: Feed): Promise<void> {
    const match = await this.matches.find(feed.matchId);
    if (match?.status === 'ended')
      feed.deliver(await this.matches.frames(feed.matchId, match.seq - 1, match.seq));
  }
}
