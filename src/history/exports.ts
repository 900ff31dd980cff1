import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { writeCursor } from '../platform/http/page';
import { Limits } from '../platform/limits';
import { Log } from '../platform/log';
import { bodyOf } from './compression';
import type { ExportQuery } from './dto/lists.dto';
import { feedPosition, MatchLists, positionOf } from './match-lists';
import { replayJson } from './replay-json';
import { type StoredMatch, StoredMatches } from './stored-matches';

const PAGE = 25;

/** A reader that takes nothing for this long gives its place up. */
const STALL_MS = 60_000;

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
    const release = this.limits.hold('exportsOfNode', '');
    if (reply.raw.closed) release();
    else reply.raw.once('close', release).setTimeout(STALL_MS, () => reply.raw.destroy());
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
      // The status has been sent. The connection is cut, so that the reader cannot take a part for the whole.
      throw isClosedEarly(error) ? error : this.log.problemFor(error);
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

/** A reader that goes away is thrown into the generator as this error. */
function isClosedEarly(error: unknown): boolean {
  return (error as { code?: unknown } | null)?.code === 'ERR_STREAM_PREMATURE_CLOSE';
}
