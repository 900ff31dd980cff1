import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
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

/** The feed of ended matches as one long answer. It holds one page in memory, and no connection between pages. */
@Injectable()
export class Exports {
  constructor(
    private readonly lists: MatchLists,
    private readonly stored: StoredMatches,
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
        page = left > 0 ? (await this.lists.feed(positionOf(last), Math.min(PAGE, left))).items : [];
      }
    } catch (error) {
      throw streamFailure(this.log, error);
    }
  }

  private async *lineWithReplay(stored: StoredMatch): AsyncGenerator<string> {
    const replay = await this.stored.replayOf(stored);
    yield `${this.head(stored)},"replay":`;
    yield* replayJson(replay);
    yield '}\n';
  }

  private head(stored: StoredMatch): string {
    return `{"cursor":"${writeCursor([positionOf(stored)])}","match":${JSON.stringify(stored.match)}`;
  }
}
