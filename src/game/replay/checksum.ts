import { createHash } from 'node:crypto';
import { forEachInSlices } from '../../platform/slices';
import type { Replay } from '../../protocol';

/** JSON with no spaces, and each object's keys in sorted order. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  const fields = value as Record<string, unknown>;
  const keys = Object.keys(fields).filter((key) => fields[key] !== undefined);
  const pairs = keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(fields[key])}`);
  return `{${pairs.join(',')}}`;
}

/**
 * The SHA-256 of the record of play, one canonical line an item. Users and ratings are left out,
 * since a name can change and ratings come later.
 */
export async function checksumOf(replay: Omit<Replay, 'checksum'>): Promise<string> {
  const { match, deal, events, slaps, resumes } = replay;
  const hash = createHash('sha256');
  for (const items of [[match.rules, deal], events, slaps, resumes]) {
    await forEachInSlices<unknown>(items, (item) => void hash.update(`${canonical(item)}\n`));
  }
  return hash.digest('hex');
}
