import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Matches } from '../game';
import { type ArchivedMatch, MatchArchive } from '../match-store';
import { bodyOf, holdExportPlace, Limits, Logger, streamFailure, writeCursor } from '../platform';
import { buildReplay } from '../replay';
import type { ExportQuery } from './dto/lists.dto';
import { feedPosition, MatchLists, positionOf } from './match-lists';
import { replayJson } from './replay-json';

const PAGE = 25;

/** Exports yield to live play: after each piece of work, sleep for the time it took × (running matches / 100), at most 1 s. */
const REST = { matches: 100, maxTimes: 19, maxMs: 1_000 };

/** The feed of ended matches as one long answer. It holds one page in memory, and no connection between pages. */
@Injectable()
export class Exports {
  constructor(
    private readonly lists: MatchLists,
    private readonly archive: MatchArchive,
    private readonly matches: Matches,
    private readonly limits: Limits,
    private readonly logger: Logger,
  ) {}

  async open(
    { cursor, limit = Infinity, replays = false }: ExportQuery,
    reply: FastifyReply,
  ): Promise<Readable> {
    const after = feedPosition(cursor);
    await this.limits.spend('exportsByAddress', reply.request.ip);
    // Read before the answer starts, so that an outage is still an ordinary 503.
    const first = await this.lists.feed(after, Math.min(PAGE, limit));
    holdExportPlace(this.limits, 'feedExportsOfNode', reply);
    void reply.type('application/x-ndjson; charset=utf-8').header('Vary', 'Accept-Encoding');
    return bodyOf(this.lines(first.items, limit, replays), reply);
  }

  private async *lines(first: ArchivedMatch[], limit: number, replays: boolean): AsyncGenerator<string> {
    try {
      for (let page = first, left = limit, last = page.at(-1); last; last = page.at(-1)) {
        if (replays) for (const stored of page) yield* this.lineWithReplay(stored);
        else yield page.map((stored) => `${this.head(stored)}}\n`).join('');
        left -= page.length;
        const startedAt = performance.now();
        page = left > 0 ? (await this.lists.feed(positionOf(last), Math.min(PAGE, left))).items : [];
        await this.yieldToPlay(startedAt);
      }
    } catch (error) {
      throw streamFailure(this.logger, error);
    }
  }

  private async *lineWithReplay(stored: ArchivedMatch): AsyncGenerator<string> {
    const startedAt = performance.now();
    const replay = await buildReplay(await this.archive.logOf(stored), stored.match);
    await this.yieldToPlay(startedAt);
    yield `${this.head(stored)},"replay":`;
    yield* replayJson(replay);
    yield '}\n';
  }

  /** A reader that takes all it can would otherwise have as much of the core as the players. */
  private async yieldToPlay(startedAt: number): Promise<void> {
    const times = Math.min(REST.maxTimes, this.matches.localCount / REST.matches);
    const restMs = Math.min(REST.maxMs, (performance.now() - startedAt) * times);
    if (restMs >= 1) await sleep(restMs);
  }

  private head(stored: ArchivedMatch): string {
    return `{"cursor":"${writeCursor([positionOf(stored)])}","match":${JSON.stringify(stored.match)}`;
  }
}
