import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Tables } from '../game/cluster/tables';
import { writeCursor } from '../platform/http/page';
import { Limits } from '../platform/limits';
import { Log } from '../platform/log';
import { bodyOf } from './compression';
import type { ExportQuery } from './dto/lists.dto';
import { holdExportPlace, streamFailure } from './long-answer';
import { feedPosition, MatchLists, positionOf } from './match-lists';
import { replayJson } from './replay-json';
import { type StoredMatch, StoredMatches } from './stored-matches';

const PAGE = 25;

/** An export rests once as long as it has worked for each so many matches that the node runs, up to a point. */
const REST = { matches: 100, maxTimes: 19, maxMs: 1_000 };

/** The feed of ended matches as one long answer. It holds one page in memory, and no connection between pages. */
@Injectable()
export class Exports {
  constructor(
    private readonly lists: MatchLists,
    private readonly stored: StoredMatches,
    private readonly tables: Tables,
    private readonly limits: Limits,
    private readonly log: Log,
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

  private async *lines(first: StoredMatch[], limit: number, replays: boolean): AsyncGenerator<string> {
    try {
      for (let page = first, left = limit, last = page.at(-1); last; last = page.at(-1)) {
        if (replays) for (const stored of page) yield* this.lineWithReplay(stored);
        else yield page.map((stored) => `${this.head(stored)}}\n`).join('');
        left -= page.length;
        const startedAt = performance.now();
        page = left > 0 ? (await this.lists.feed(positionOf(last), Math.min(PAGE, left))).items : [];
        await this.giveWay(startedAt);
      }
    } catch (error) {
      throw streamFailure(this.log, error);
    }
  }

  private async *lineWithReplay(stored: StoredMatch): AsyncGenerator<string> {
    const startedAt = performance.now();
    const replay = await this.stored.replayOf(stored);
    await this.giveWay(startedAt);
    yield `${this.head(stored)},"replay":`;
    yield* replayJson(replay);
    yield '}\n';
  }

  /** A reader that takes all it can would otherwise have as much of the core as the players. */
  private async giveWay(startedAt: number): Promise<void> {
    const times = Math.min(REST.maxTimes, this.tables.actors.size / REST.matches);
    const restMs = Math.min(REST.maxMs, (performance.now() - startedAt) * times);
    if (restMs >= 1) await sleep(restMs);
  }

  private head(stored: StoredMatch): string {
    return `{"cursor":"${writeCursor([positionOf(stored)])}","match":${JSON.stringify(stored.match)}`;
  }
}
