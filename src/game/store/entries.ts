import type { LogEvent, MatchSetup } from '../../engine';
import type { Frame } from '../feed/frame';

// A log is a stream with one field, `e`. An entry's id is "<seq after it>-<position from 1>", so
// that readers can start at a seq. Its value is lines of JSON: a head, then each public frame.

const ENTRY_VERSION = 1;

interface Head {
  v: number;
  /** In the first entry only. */
  setup?: MatchSetup;
  events?: LogEvent[];
}

export type StreamEntry = [id: string, fields: [name: string, value: string]];

export function setupEntry(setup: MatchSetup): string {
  return JSON.stringify({ v: ENTRY_VERSION, setup });
}

export function eventsEntry(events: readonly LogEvent[], frames: readonly Frame[]): string {
  let value = JSON.stringify({ v: ENTRY_VERSION, events });
  for (const { text } of frames) value += `\n${text}`;
  return value;
}

/** Takes the heads of several entries as one JSON list. */
export function parseHeads(list: string): Head[] {
  const heads = JSON.parse(list) as Head[];
  const newer = heads.find(({ v }) => v > ENTRY_VERSION);
  if (newer) throw new Error(`A log in format ${newer.v} needs a newer release`);
  return heads;
}

export function framesOf([, [, value]]: StreamEntry): string[] {
  return value.split('\n').slice(1);
}
