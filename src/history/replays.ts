import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { evolve, initialState, publicMatch } from '../engine';
import { buildReplay } from '../game/replay/build';
import { VERSION } from '../platform/package-files';
import { Problem } from '../platform/problem';
import { forEachInSlices } from '../platform/slices';
import type { Match } from '../protocol';
import { EndedLogs } from '../stats/ended-logs';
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

/** The views of one ended match. */
@Injectable()
export class Replays {
  constructor(private readonly logs: EndedLogs) {}

  async replay(matchId: string): Promise<Document> {
    const match = await this.logs.match(matchId);
    return {
      etag: etagOf(match),
      type: 'application/json',
      make: async () => replayJson(await buildReplay(await this.logs.logOf(match), match)),
    };
  }

  async chart(matchId: string): Promise<Document> {
    const match = await this.logs.match(matchId);
    return {
      etag: etagOf(match),
      type: 'image/svg+xml',
      make: async () => [drawChart(match, await plotOf(await this.logs.logOf(match)))],
    };
  }

  async table(matchId: string, seq?: number): Promise<TableDto> {
    const ended = await this.logs.match(matchId);
    const until = seq ?? ended.seq;
    if (until > ended.seq) throw Problem.invalidField('seq', `must be a whole number, 0 to ${ended.seq}`);
    const { setup, events } = await this.logs.logOf(ended);
    let state = initialState(setup);
    await forEachInSlices(events, (event) => {
      if (state.seq < until) state = evolve(state, event);
    });
    return {
      match: until === ended.seq ? ended : publicMatch(state),
      lastSeq: ended.seq,
      hands: state.seats.map(({ hand }) => [...hand]),
      deadCards: [...state.dead],
    };
  }
}
