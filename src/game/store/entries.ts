import type { LogEvent, MatchSetup } from '../../engine';

// A log is a stream with one field, `e`, whose value is one line of JSON. An entry's id is
// "<seq after it>-<position from 1>". Public frames are not stored: `Recaps` makes them again when needed.

const ENTRY_VERSION = 1;

export interface Entry {
  v: number;
  /** In the first entry only. */
  setup?: MatchSetup;
  events?: LogEvent[];
}

export function setupEntry(setup: MatchSetup): string {
  return JSON.stringify({ v: ENTRY_VERSION, setup });
}

export function eventsEntry(events: readonly LogEvent[]): string {
  return JSON.stringify({ v: ENTRY_VERSION, events });
}

/** Takes several entries as one JSON list. */
export function parseEntries(list: string): Entry[] {
  const entries = JSON.parse(list) as Entry[];
  const newer = entries.find(({ v }) => v > ENTRY_VERSION);
  if (newer) throw new Error(`A log in format ${newer.v} needs a newer release`);
  return entries;
}
