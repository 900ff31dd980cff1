import { eventName, withNames } from '../../core/wire';
import { Problem, SIZES } from '../../infra';
import { messagePack } from '../feeds/message-pack';
import { type Envelope, envelopeOf, unreadable } from './envelope';
import type { MatchNumbers } from './match-numbers';
import { assertPlainMessagePack } from './plain-message-pack';

const SHAPE = 'a MessagePack array: [event, id, data]';

/** Above the limit for `data`, so that validation refuses most of what is too deep, and names the field. */
const MAX_DEPTH = 4 * SIZES.nesting;

/** Reads a binary frame into what its JSON would have been, so that one set of checks serves both. */
export function readCompactEnvelope(bytes: Buffer, numbers: MatchNumbers): Envelope {
  let frame: unknown;
  try {
    assertPlainMessagePack(bytes, MAX_DEPTH);
    frame = messagePack.unpack(bytes);
  } catch (error) {
    return unreadable(SHAPE, (error as Error).message);
  }
  if (!Array.isArray(frame) || frame.length !== 3) return unreadable(SHAPE);
  const [code, id, coded] = frame as unknown[];
  const data: { matchId?: unknown } | undefined = withNames(coded) ?? undefined;
  const envelope = envelopeOf({ event: typeof code === 'number' ? eventName(code) : code, id, data });
  if (typeof data?.matchId === 'number') {
    data.matchId = numbers.matchIdOf(data.matchId);
    if (data.matchId === undefined) {
      const detail = "is not the number of a match on this socket; send the match's id";
      envelope.fault ??= Problem.invalidField('matchId', detail, 'unknown_value');
    }
  }
  return envelope;
}
