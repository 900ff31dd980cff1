import type { FrameId } from './commands';
import type { MatchEvent } from './events';

// Compact frames as values, between a frame and its MessagePack: see docs/clients/compact.md.
// The lists below are fixed for this subprotocol. An event or field that is added later travels under its name.

export const COMPACT_PROTOCOL = 'rottesmell.compact.v1';

/** A server without compact frames agrees to the first subprotocol offered, so a client offers this one first. */
export const JSON_PROTOCOL = 'rottesmell.json';

// prettier-ignore
export const COMPACT_EVENTS: readonly string[] = [
  'ack', 'error', 'play', 'slap', 'card.played', 'pile.won', 'slap.wrong', 'ping',
];

// prettier-ignore
export const COMPACT_FIELDS: readonly string[] = [
  'matchId', 'seq', 'at', 'cardCounts', 'challenge', 'dueTo', 'next', 'timeBanksMs', 'forfeitsAt', 'lockedUntil',
  'seat', 'number', 'card', 'auto', 'deadlineAt', 'challenger', 'chancesLeft', 'reason', 'cards', 'slapRules',
  'slaps', 'reactionMs', 'roundTripMs', 'outcome', 'burned',
];

/** A match event leaves these out when they are as in the event before it. */
// prettier-ignore
const CARRIED: readonly string[] = [
  'cardCounts', 'challenge', 'dueTo', 'next', 'timeBanksMs', 'forfeitsAt', 'lockedUntil',
];

type Data = Record<string, unknown>;

/** `ref` is the `id` of a command or its answer, the socket's number for an event's match, or null. */
export type CompactFrame = [event: number | string, ref: FrameId | null, data: unknown];

/** A frame as JSON has it. */
export interface PlainFrame {
  event: string;
  id?: FrameId;
  data?: unknown;
}

function codeOf(names: readonly string[], name: string): number | string {
  const code = names.indexOf(name);
  return code < 0 ? name : code;
}

function nameOf(names: readonly string[], code: unknown): string {
  return (typeof code === 'number' ? names[code] : undefined) ?? String(code);
}

export function eventCode(name: string): number | string {
  return codeOf(COMPACT_EVENTS, name);
}

export function eventName(code: number | string): string {
  return nameOf(COMPACT_EVENTS, code);
}

/** The value as JSON would carry it, with each object as a map whose keys are codes where they have one. */
export function withCodes(value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(withCodes);
  const { toJSON } = value as Data;
  if (typeof toJSON === 'function') return withCodes(toJSON.call(value));
  const map = new Map<number | string, unknown>();
  for (const name of Object.keys(value)) {
    const inner = (value as Data)[name];
    if (inner !== undefined) map.set(codeOf(COMPACT_FIELDS, name), withCodes(inner));
  }
  return map;
}

/** Undoes `withCodes`. */
export function withNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withNames);
  if (!(value instanceof Map)) return value;
  const entries: [string, unknown][] = [];
  for (const [code, inner] of value) entries.push([nameOf(COMPACT_FIELDS, code), withNames(inner)]);
  return Object.fromEntries(entries);
}

export function compactFrame({ event, id, data }: PlainFrame): CompactFrame {
  return [eventCode(event), id ?? null, withCodes(data)];
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every((name) => isSame((a as Data)[name], (b as Data)[name]))
  );
}

/** Changes in place the times that an event gives as milliseconds after its `at`. */
function convertTimes<Time>(data: Data, convert: (time: Time) => unknown): void {
  if (data.next) {
    const next = data.next as Data;
    data.next = { ...next, deadlineAt: convert(next.deadlineAt as Time) };
  }
  for (const name of ['forfeitsAt', 'lockedUntil']) {
    const times = data[name] as (Time | null)[] | undefined;
    if (times) data[name] = times.map((time) => (time === null ? null : convert(time)));
  }
}

/** An event's data for a reader who has the event before it. */
export function changesSince(previous: MatchEvent, event: MatchEvent): Data {
  const before = previous.data as unknown as Data;
  const now = event.data as unknown as Data;
  const changes: Data = {};
  for (const name in now) {
    const known =
      name === 'matchId' || name === 'seq' || (CARRIED.includes(name) && isSame(before[name], now[name]));
    if (!known) changes[name] = now[name];
  }
  const at = Date.parse(event.data.at);
  changes.at = at - Date.parse(previous.data.at);
  convertTimes(changes, (time: string) => Date.parse(time) - at);
  return changes;
}

/** Undoes `changesSince`. */
function applyChanges(previous: Data, changes: Data): Data {
  const at = Date.parse(previous.at as string) + (changes.at as number);
  convertTimes(changes, (afterMs: number) => new Date(at + afterMs).toISOString());
  const data: Data = { ...changes, matchId: previous.matchId, seq: (previous.seq as number) + 1 };
  data.at = new Date(at).toISOString();
  for (const name of CARRIED) if (name in previous && !(name in data)) data[name] = previous[name];
  return data;
}

/** A client's side of one socket: it turns the server's frames into what JSON would have said. */
export class CompactReader {
  /** The last event of each match, by the match's number. */
  private readonly latest = new Map<unknown, Data>();
  /** By match id, the numbers that a command can safely use. */
  private readonly numbers = new Map<unknown, FrameId>();

  read([code, ref, coded]: CompactFrame): PlainFrame {
    const event = eventName(code);
    const given = withNames(coded) as Data;
    if (ref === null) return { event, data: given };
    if (event === 'ack' || event === 'error') return { event, id: ref, data: given };
    const previous = 'matchId' in given ? null : this.latest.get(ref);
    if (previous === undefined) throw new Error(`No event has said which match has the number ${ref}.`);
    const data = previous ? applyChanges(previous, given) : given;
    // A match that is followed again may have a new number.
    if (!previous) {
      this.forget(data.matchId);
      this.numbers.set(data.matchId, ref);
    }
    this.latest.set(ref, data);
    if (event === 'match.ended') this.forget(data.matchId);
    // A copy, so that a listener who changes an event changes no later one.
    return { event, data: JSON.parse(JSON.stringify(data)) as Data };
  }

  numberOf(matchId: unknown): FrameId | undefined {
    return this.numbers.get(matchId);
  }

  /** Call it on sending `subscribe`. Commands then give the match's id, until a whole event gives its number. */
  resubscribing(matchId: unknown): void {
    this.numbers.delete(matchId);
  }

  /** Call it once `unsubscribe` has been acknowledged. */
  forget(matchId: unknown): void {
    this.numbers.delete(matchId);
    for (const [number, data] of this.latest) if (data.matchId === matchId) this.latest.delete(number);
  }
}
