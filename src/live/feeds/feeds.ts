import { Injectable } from '@nestjs/common';
import type { Match } from '../../core/wire';
import { BackgroundJobs, Every, OnSignal, type Signals, StallMeter } from '../../infra';
import { interrupted } from '../actor/actor';
import { Router } from '../cluster/router';
import { Matches } from '../matches';
import { Feed, type Reader } from './feed';
import { Frame } from './frame';

const REPORT_EVERY_MS = 1_000;

/** The matches that are followed on this node, wherever they run. */
@Injectable()
export class Feeds {
  private readonly feeds = new Map<string, Feed>();
  private readonly changed = new Set<Feed>();

  constructor(
    private readonly matches: Matches,
    private readonly router: Router,
    private readonly stalls: StallMeter,
    private readonly jobs: BackgroundJobs,
  ) {}

  /** Pub/sub loses messages, so every report also asks how far the match has come. */
  @Every(REPORT_EVERY_MS)
  reportAll(): void {
    for (const feed of this.feeds.values()) if (!this.router.running(feed.matchId)) this.report(feed);
  }

  @OnSignal('match.advanced')
  onAdvanced({ state, frames }: Signals['match.advanced']): void {
    this.feeds.get(state.setup.id)?.deliver(frames);
  }

  @OnSignal('match.relayed')
  onRelayed({ matchId, frames }: Signals['match.relayed']): void {
    this.feeds.get(matchId)?.deliver(frames.map((frame) => Frame.fromRelay(frame)));
  }

  @OnSignal('match.presence')
  onPresence({ matchId, connected }: Signals['match.presence']): void {
    this.feeds.get(matchId)?.advance({ connected });
  }

  @OnSignal('actor.started')
  onActorStarted({ setup }: Signals['actor.started']): void {
    this.reportOn(setup.id);
  }

  @OnSignal('matches.adopted')
  onAdopted({ matchIds }: Signals['matches.adopted']): void {
    for (const matchId of matchIds) this.reportOn(matchId);
  }

  /** From now on the reader is offered the match's frames. It must `leave`, even if `snapshot` fails. */
  join(matchId: string, reader: Reader): Feed {
    const feed = this.feeds.get(matchId) ?? new Feed(matchId, this.readLog, this.stalls);
    this.feeds.set(matchId, feed);
    // A new list, as a reader may come or go while frames are being delivered.
    feed.readers = [...feed.readers, reader];
    return feed;
  }

  readersOf(matchId: string): readonly Reader[] {
    return this.feeds.get(matchId)?.readers ?? [];
  }

  /**
   * The match's present state. Every later frame either arrives live or shows as a higher `head`, so none is
   * missed.
   */
  async snapshot(feed: Feed): Promise<Match> {
    const match = await this.matches.get(feed.matchId, () => feed.watch());
    feed.head = Math.max(feed.head, match.seq);
    return match;
  }

  /**
   * Reports that a player has seen events which the match's log lacks. Throws `unavailable` if that ends the
   * match.
   */
  async reportRewind({ matchId }: Feed, userId: string, seq: number): Promise<void> {
    if ((await this.router.reportRewind(matchId, userId, seq)) !== false) throw interrupted();
  }

  leave(feed: Feed, reader: Reader, reportToOwner: boolean): void {
    feed.readers = feed.readers.filter((other) => other !== reader);
    if (feed.readers.length === 0 && this.feeds.get(feed.matchId) === feed) this.feeds.delete(feed.matchId);
    if (reportToOwner) this.report(feed);
  }

  /** Reports to the match's owner, within this turn of the event loop, that the feed's links have changed. */
  report(feed: Feed): void {
    if (this.changed.size === 0) setImmediate(() => this.jobs.run('report readers', this.sendReports()));
    this.changed.add(feed);
  }

  private readonly readLog = (matchId: string, after: number, until: number): Promise<Frame[]> =>
    this.matches.frames(matchId, after, until);

  private reportOn(matchId: string): void {
    const feed = this.feeds.get(matchId);
    if (feed) this.report(feed);
  }

  private async sendReports(): Promise<void> {
    // A feed that has emptied may have been replaced, and only the current one may report.
    const feeds = [...this.changed].map((feed) => this.feeds.get(feed.matchId) ?? feed);
    this.changed.clear();
    await this.router.watch(feeds, (feed, progress) => {
      if (progress) feed.advance(progress);
      else if (feed.readers.length > 0) this.jobs.run('finish a feed', this.finish(feed));
    });
  }

  /** Sends the readers the end of a match that no longer runs on any node. */
  private async finish(feed: Feed): Promise<void> {
    const match = await this.matches.find(feed.matchId);
    if (match?.status === 'ended')
      feed.deliver(await this.matches.frames(feed.matchId, match.seq - 1, match.seq));
  }
}
