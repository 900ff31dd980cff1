import { createHash } from 'node:crypto';
import { forEachInSlices } from '../../platform/slices';
import type { Replay } from '../../protocol';

/**
 * The fields that count, in the order that they are written. So key order, whitespace and fields that
 * a later release adds make no difference. Saved replays depend on this list: never change it.
 */
const FIELDS = `
  afterSeq afterSlaps algorithm allowanceMs at auto burned burnedCards capMs card cardCount cardCounts cards
  challenge challenger chancesLeft claimedMs collectMs commitment data deadlineAt dealer dueTo elapsedMs endsAt
  entropy event hopMs link matchId maxAutoPlays next number outcome ownerMs paceMs penaltyCards place reactionMs
  reason result roundTripMs seat seed seq shuffle slapRules slaps standings timeLimitMs timing turnMs uncoveredMs`
  .trim()
  .split(/\s+/);

/**
 * The SHA-256 of the record of play, one line of JSON an item. Users and ratings are left out,
 * since a name can change and ratings come later.
 */
export async function checksumOf(replay: Omit<Replay, 'checksum'>): Promise<string> {
  const { match, deal, events, slaps, resumes } = replay;
  const hash = createHash('sha256');
  for (const items of [[match.rules, deal], events, slaps, resumes]) {
    await forEachInSlices<unknown>(items, (item) => void hash.update(`${JSON.stringify(item, FIELDS)}\n`));
  }
  return hash.digest('hex');
}
