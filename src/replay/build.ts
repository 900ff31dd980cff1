import { forEachInSlices } from '../common';
import type { LogEvent, MatchSetup } from '../engine';
import type { Match, Replay } from '../protocol';
import { Transcript } from './transcript';

/** The replay of an ended match. `match` stands in for the log's own snapshot, which has no ratings. */
export async function buildReplay(
  log: { setup: MatchSetup; events: readonly LogEvent[] },
  match?: Match,
): Promise<Replay> {
  // A replay shows every hand, so no caller's slip may make one of a running match.
  if (log.events.at(-1)?.type !== 'ended') throw new Error(`Match ${log.setup.id} has not ended`);
  const transcript = new Transcript(log.setup);
  await forEachInSlices(log.events, (event) => void transcript.add(event));
  return transcript.finish(match);
}
