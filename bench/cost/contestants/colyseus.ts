import { post } from '../../support/rest';
import type { Move } from '../script';
import type { Reader } from '../table';
import { peer } from './contestant';

interface Reservation {
  processId: string;
  roomId: string;
  sessionId: string;
}

const CODES = { join: 10, message: 13, ping: 18, request: 21, response: 22 };
const PACKED = { mapOfOne: 0x81, text: 0xa0, uint8: 0xcc, uint16: 0xcd };

const packed = (text: string): number[] => [PACKED.text | text.length, ...Buffer.from(text)];
const SEQ_KEY = Buffer.from(packed('seq'));
const NUMBER_KEY = packed('number');
const TYPES = { play: packed('play'), slap: packed('slap') };

/** An id under 128 takes one byte, in the request and in its response. */
function encode({ type, number }: Move, index: number): Buffer {
  const value = number < 128 ? [number] : [PACKED.uint16, number >> 8, number & 0xff];
  return Buffer.from([CODES.request, index % 128, ...TYPES[type], PACKED.mapOfOne, ...NUMBER_KEY, ...value]);
}

function seqOf(payload: Buffer): number {
  const at = payload.indexOf(SEQ_KEY) + SEQ_KEY.length;
  const first = payload.readUInt8(at);
  if (first === PACKED.uint16) return payload.readUInt16BE(at + 1);
  return first === PACKED.uint8 ? payload.readUInt8(at + 1) : first;
}

function read(payload: Buffer, reader: Reader): void {
  const code = payload[0];
  if (code === CODES.message) reader.table.saw(reader, seqOf(payload));
  else if (code === CODES.response && payload[2] === 0) reader.table.sawAck(reader);
  else if (code === CODES.join) {
    // Nothing answers the confirmation, so a ping follows it.
    reader.socket.send(Buffer.of(CODES.join));
    reader.socket.send(Buffer.of(CODES.ping));
  } else if (code === CODES.ping) reader.joined();
  else reader.refused(payload);
}

export const colyseus = peer('colyseus.js', async ({ url, port }, { script: { deal, rules } }) => {
  const first = await post<Reservation>(`${url}/matchmake/create/table`, null, { deal, rules, seat: 0 });
  return async (seat) => {
    const { processId, roomId, sessionId } =
      seat === 0
        ? first
        : await post<Reservation>(`${url}/matchmake/joinById/${first.roomId}`, null, { seat });
    return { port, path: `/${processId}/${roomId}?sessionId=${sessionId}`, read, encode };
  };
});
