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

export function headOf([, [, value]]: StreamEntry): Head {
  const head = JSON.parse(value.split('\n', 1)[0] ?? '') as Head;
  if (head.v > ENTRY_VERSION) throw new Error(`A log in format ${head.v} needs a newer release`);
  return head;
}

export function framesOf([, [, value]]: StreamEntry): string[] {
  return value.split('\n').slice(1);
}
