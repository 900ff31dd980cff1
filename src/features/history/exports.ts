import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Match } from '../../core/wire';
import {
  ABANDONED,
  Busy,
  clientSignal,
  Downloads,
  EXPORTS_BY_ADDRESS,
  Limits,
  onAbort,
  Problem,
} from '../../infra';
import { type ArchivedMatch, Matches } from '../../live';
import { Documents } from './documents';
import type { ExportQuery } from './dto/lists.dto';
import { FEED_EXPORTS, FEED_EXPORTS_OF_NODE } from './limits';
import { type Among, FEED, feedCursorOf, MatchLists } from './match-lists';

const PAGE = 25;

/** Exports yield to live play: after each piece of work, sleep for the time it took × (running matches / 100), at most 1 s. */
const REST = { matches: 100, maxTimes: 19, maxMs: 1_000 };

const BUSY_RETRY_MS = 1_000;

/** A line without its closing brace. */
function lineStart(stored: ArchivedMatch): string {
  return `{"cursor":"${feedCursorOf(stored)}","match":${JSON.stringify(stored.match)}`;
}

/** The feed of ended matches as one long answer. It holds one page and one replay, and no connection between pages. */
@Injectable()
export class Exports {
  constructor(
    private readonly lists: MatchLists,
    private readonly documents: Documents,
    private readonly downloads: Downloads,
    private readonly matches: Matches,
    private readonly limits: Limits,
  ) {}

  async answer(
    { cursor, limit = Infinity, replays = false }: ExportQuery,
    reply: FastifyReply,
    among: Among = 'listed',
  ): Promise<void> {
    const signal = clientSignal(reply);
    // A bad cursor is refused before the export counts against any limit.
    FEED.keyIn(cursor);
    await this.limits.spend(EXPORTS_BY_ADDRESS, reply.request.ip);
    onAbort(signal, this.limits.hold(FEED_EXPORTS_OF_NODE, ''));
    this.downloads.admit(FEED_EXPORTS, signal);
    // Read before the answer starts, so that an outage is still an ordinary 503.
    const first = await this.lists.feed(among, Math.min(PAGE, limit), cursor);
    void reply.type('application/x-ndjson; charset=utf-8');
    await this.downloads.send(
      FEED_EXPORTS,
      this.lines(among, first.items, limit, replays, signal),
      reply,
      signal,
    );
  }

  private async *lines(
    among: Among,
    first: ArchivedMatch[],
    limit: number,
    replays: boolean,
    signal: AbortSignal,
  ): AsyncGenerator<Buffer | string> {
    for (let page = first, left = limit, last = page.at(-1); last; last = page.at(-1)) {
      if (replays) for (const stored of page) yield* this.lineWithReplay(stored, signal);
      else yield page.map((stored) => `${lineStart(stored)}}\n`).join('');
      left -= page.length;
      const startedAt = performance.now();
      page = left > 0 ? (await this.lists.feed(among, Math.min(PAGE, left), feedCursorOf(last))).items : [];
      await this.yieldToPlay(startedAt);
    }
  }

  private async *lineWithReplay(stored: ArchivedMatch, signal: AbortSignal): AsyncGenerator<Buffer | string> {
    const startedAt = performance.now();
    const replay = await this.openReplay(stored.match, signal);
    await this.yieldToPlay(startedAt);
    if (!replay) {
      yield `${lineStart(stored)}}\n`;
      return;
    }
    yield `${lineStart(stored)},"replay":`;
    yield* replay.chunks;
    replay.release();
    yield '}\n';
  }

  /** An export that has begun cannot be refused, so it waits until there is room. Null if the replay has gone. */
  private async openReplay(
    match: Match,
    signal: AbortSignal,
  ): Promise<{ chunks: Buffer[]; release: () => void } | null> {
    for (;;) {
      const use = new AbortController();
      const stopListening = onAbort(signal, () => use.abort(ABANDONED));
      const release = (): void => {
        stopListening();
        use.abort(ABANDONED);
      };
      try {
        return { chunks: (await this.documents.open('replay', match, use.signal)).chunks, release };
      } catch (error) {
        release();
        if (error instanceof Problem && error.status === 410) return null;
        if (!(error instanceof Busy)) throw error;
        await sleep(BUSY_RETRY_MS, undefined, { signal });
      }
    }
  }

  private async yieldToPlay(startedAt: number): Promise<void> {
    const times = Math.min(REST.maxTimes, this.matches.localCount / REST.matches);
    const restMs = Math.min(REST.maxMs, (performance.now() - startedAt) * times);
    if (restMs >= 1) await sleep(restMs);
  }
}
