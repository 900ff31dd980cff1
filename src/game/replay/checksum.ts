import { createHash } from 'node:crypto';
import { forEachInSlices } from '../../platform/slices';
import type { Replay } from '../../protocol';
import { isObject } from './json';

/**
 * The fields that count, so that one added by a later release makes no difference.
 * Saved replays depend on this list: never change it.
 */
const FIELDS = new Set(
  `
  afterSeq afterSlaps algorithm allowanceMs at auto burned burnedCards capMs card cardCount cardCounts cards
  challenge challenger chancesLeft claimedMs collectMs commitment data deadlineAt dealer dueTo elapsedMs endsAt
  entropy event hopMs link matchId maxAutoPlays next number outcome ownerMs paceMs penaltyCards place reactionMs
  reason result roundTripMs seat seed seq shuffle slapRules slaps standings timeLimitMs timing turnMs uncoveredMs`
    .trim()
    .split(/\s+/),
);

/** JSON with no spaces and sorted keys. Passing the list to `JSON.stringify` gives the same, but slowly. */
function canonical(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isObject(value)) return String(value);
  let pairs = '';
  for (const key of Object.keys(value).sort()) {
    if (FIELDS.has(key) && value[key] !== undefined)
      pairs += `${pairs && ','}"${key}":${canonical(value[key])}`;
  }
  return `{${pairs}}`;
}

/**
 * The SHA-256 of the record of play, one line of JSON an item. Users and ratings are left out,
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
