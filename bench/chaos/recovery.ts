import { CLOSE_CODES, type MatchEvent } from '../../src/protocol';
import type { Evidence } from './evidence';

/** A node that was killed or terminated. `at` is when the signal was sent, in epoch milliseconds. */
export interface NodeStop {
  kind: 'kill' | 'terminate';
  at: number;
  /** The matches that it ran. */
  matchIds: string[];
  exit: number | string;
  closeCodes: number[];
}

export const PROMISED_MS = { kill: 5_000, terminate: 1_000 };

export interface Recovery {
  kind: NodeStop['kind'];
  matchId: string;
  /** Until the match runs on another node and all its players are subscribed. */
  resumedMs: number;
  /** Until all its players have its next event, which also waits for the pace or for a pile to be collected. */
  nextEventMs: number;
}

/** One for each match that a node left behind. */
export function recoveries(stops: readonly NodeStop[], { matches, views }: Evidence): Recovery[] {
  const replays = new Map(matches.map(({ id, replay }) => [id, replay]));
  return stops.flatMap(({ kind, at, matchIds }) =>
    matchIds.flatMap((matchId): Recovery | [] => {
      const resume = replays.get(matchId)?.resumes.find((one) => Date.parse(one.at) >= at);
      // It ended just before the signal.
      if (!resume) return [];
      const resumedAt = Date.parse(resume.at);
      const players = views.filter((view) => view.matchId === matchId);
      const gaps = players
        .flatMap((view) => view.gaps)
        .filter(([from]) => from >= at && from <= resumedAt + 250);
      const nextTimes = players.flatMap(
        ({ events }) =>
          events.find(({ text }) => (JSON.parse(text) as MatchEvent).data.seq > resume.afterSeq)?.at ?? [],
      );
      const resumedMs = Math.max(resumedAt, ...gaps.map(([, until]) => until)) - at;
      return { kind, matchId, resumedMs, nextEventMs: Math.max(resumedAt, ...nextTimes) - at };
    }),
  );
}

export function slowRecoveries(all: readonly Recovery[]): string[] {
  return all
    .filter(({ kind, resumedMs }) => resumedMs > PROMISED_MS[kind])
    .sort((a, b) => b.resumedMs - a.resumedMs)
    .map(({ kind, matchId, resumedMs }) => `${matchId} took ${resumedMs} ms after ${kind}`);
}

export function uncleanExits(stops: readonly NodeStop[]): string[] {
  return stops
    .filter(({ kind }) => kind === 'terminate')
    .flatMap(({ exit, closeCodes }) => [
      ...(exit === 0 ? [] : [`a node ended with ${exit}`]),
      ...closeCodes.flatMap((code) =>
        code === CLOSE_CODES.restarting ? [] : `a socket closed with ${code}`,
      ),
    ]);
}
