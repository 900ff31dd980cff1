import { compactFrame, type PlainFrame } from '../../core/wire';
import { type Bytes, pack } from '../feeds/message-pack';
import { encodeBinary, encodeText } from './socket-writer';

/** Makes the whole WebSocket frame of an answer or a notice. */
export type Codec = (frame: PlainFrame) => Bytes;

export const JSON_CODEC: Codec = (frame) => encodeText(JSON.stringify(frame));

export const COMPACT_CODEC: Codec = (frame) => encodeBinary(pack(compactFrame(frame)));

const LIST_OF_THREE = '\x93';

/** In MessagePack, a whole number up to this is the one byte of its value. */
const MAX_FIXINT = 127;

function packShort(value: number | string): Bytes {
  return typeof value === 'number' && value <= MAX_FIXINT ? String.fromCharCode(value) : pack(value);
}

/** Puts one socket's number for the match before an event's data, which is packed once for all sockets. */
export function compactEvent(code: number | string, matchNumber: number, data: Bytes): Bytes {
  return encodeBinary(LIST_OF_THREE + packShort(code) + packShort(matchNumber) + data);
}
