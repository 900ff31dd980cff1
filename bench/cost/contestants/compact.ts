import { COMPACT_PROTOCOL, compactFrame, eventCode, type PlainFrame } from '../../../src/core/wire';
import { messagePack } from '../../../src/live/feeds/message-pack';
import { DEALT_SEQ } from '../script';
import type { Protocol } from '../table';

const [ACK, ERROR] = [eventCode('ack'), eventCode('error')];
const NIL = 0xc0;

/** Each socket follows one match, which therefore has the first number. */
const MATCH_NUMBER = 1;

function encode(frame: PlainFrame): Buffer {
  return messagePack.pack(compactFrame(frame));
}

/** The frames that the SDK would send. The server's events come with no gap, so counting them gives their `seq`. */
export function compactProtocol(port: number, matchId: string, token: string | undefined): Protocol {
  let seq = 0;
  return {
    port,
    path: '/v1/ws',
    subprotocol: COMPACT_PROTOCOL,
    matchId,
    token,
    opened({ socket }) {
      socket.send(encode({ event: 'subscribe', data: { matchId, after: 0 } }));
      if (token) socket.send(encode({ event: 'ready', data: { matchId } }));
    },
    read(payload, reader) {
      const event = payload.readUInt8(1);
      if (event === ACK) return reader.table.sawAck(reader);
      if (event === ERROR) return reader.refused(payload);
      // After the array's header comes the event's code, or its name as a short text.
      const ref = payload[event < 0x80 ? 2 : 2 + (event & 0x1f)];
      if (ref === NIL) return;
      if (++seq === DEALT_SEQ) reader.joined();
      reader.table.saw(reader, seq);
    },
    encode: ({ type, number }, id) => encode({ event: type, id, data: { matchId: MATCH_NUMBER, number } }),
  };
}
