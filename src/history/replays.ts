import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { forEachInSlices, VERSION } from '../common';
import { evolve, initialState, type MatchState, publicMatch } from '../engine';
import { EndedLogs } from '../game';
import type { MatchLog } from '../match-store';
import { Problem } from '../platform';
import type { Match } from '../protocol';
import { buildReplay } from '../replay';
import { drawChart } from './chart/draw';
import { plotOf } from './chart/plot';
import type { Document } from './conditional';
import type { TableDto } from './dto/table.dto';
import { replayJson } from './replay-json';

/** An ended match's log never changes. Its players' names and its rating changes do, and so may a release's output. */
function etagOf(match: Match): string {
  const users = match.seats.map(({ user }) => [user.kind, user.username, user.displayName]);
  const changeable = JSON.stringify([VERSION, match.id, match.seq, users, match.ratingChanges]);
  return `W/"${createHash('sha256').update(changeable).digest('base64url').slice(0, 22)}"`;
}

async function stateAt({ setup, events }: MatchLog, seq: number): Promise<MatchState> {
  let state = initialState(setup);
  await forEachInSlices(events, (event) => {
    if (state.seq < seq) state = evolve(state, event);
  });
  return state;
}

async function replayText(log: MatchLog, match: Match): Promise<string[]> {
  const chunks: string[] = [];
  for await (const chunk of replayJson(await buildReplay(log, match))) chunks.push(chunk);
  return chunks;
}

/** The views of one ended match. */
@Injectable()
export class Replays {
  /** By ETag, sized in characters. A match's spectators all ask at once, and share one build and one copy. */
  private readonly texts = new LRUCache<string, string[], Match>({
    maxSize: 24_000_000,
    sizeCalculation: (chunks): number => chunks.reduce((size, chunk) => size + chunk.length, 0),
    ttl: 10_000,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    fetchMethod: (_etag, _stale, { context: match }): Promise<string[]> =>
      this.logs.read(match, (log) => replayText(log, match)),
  });

  constructor(private readonly logs: EndedLogs) {}

  async replay(matchId: string): Promise<Document> {
    const match = await this.logs.match(matchId);
    return {
      etag: etagOf(match),
      type: 'application/json',
      make: () => this.texts.forceFetch(etagOf(match), { context: match }),
    };
  }

  async chart(matchId: string): Promise<Document> {
    const match = await this.logs.match(matchId);
    return {
      etag: etagOf(match),
      type: 'image/svg+xml',
      make: async () => [drawChart(match, await this.logs.read(match, plotOf))],
    };
  }

  async table(matchId: string, seq?: number): Promise<TableDto> {
    const ended = await this.logs.match(matchId);
    const until = seq ?? ended.seq;
    if (until > ended.seq) throw Problem.invalidField('seq', `must be a whole number, 0 to ${ended.seq}`);
    const state = await this.logs.read(ended, (log) => stateAt(log, until));
    return {
      match: until === ended.seq ? ended : publicMatch(state),
      lastSeq: ended.seq,
      hands: state.seats.map(({ hand }) => [...hand]),
      deadCards: [...state.dead],
    };
  }
}
