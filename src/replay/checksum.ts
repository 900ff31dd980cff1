import { createHash } from 'node:crypto';
import { forEachInSlices } from '../common';
import type { Replay } from '../protocol';
import { checksumFieldsOf } from './format';
import { isObject } from './json';

type RecordOfPlay = Pick<Replay, 'formatVersion' | 'match' | 'deal'> &
  Record<'events' | 'slaps' | 'resumes', Iterable<unknown>>;

/** JSON with no spaces and sorted keys. Passing the list to `JSON.stringify` gives the same, but slowly. */
function canonical(value: unknown, fields: ReadonlySet<string>): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, fields)).join(',')}]`;
  if (!isObject(value)) return String(value);
  let pairs = '';
  for (const key of Object.keys(value).sort()) {
    if (fields.has(key) && value[key] !== undefined)
      pairs += `${pairs && ','}"${key}":${canonical(value[key], fields)}`;
  }
  return `{${pairs}}`;
}

/**
 * The SHA-256 of the record of play, one line of JSON an item, as the replay's own version defines it.
 * Users and ratings are left out, since a name can change and ratings come later.
 */
export async function checksumOf(replay: RecordOfPlay, pause?: () => Promise<void>): Promise<string> {
  const { match, deal, events, slaps, resumes } = replay;
  const fields = checksumFieldsOf(replay.formatVersion);
  const hash = createHash('sha256');
  const handicaps = replay.formatVersion > 1 ? [match.seats.map(({ handicapMs }) => handicapMs)] : [];
  for (const items of [[match.rules, ...handicaps, deal], events, slaps, resumes]) {
    await forEachInSlices<unknown>(items, (item) => void hash.update(`${canonical(item, fields)}\n`), pause);
  }
  return hash.digest('hex');
}
