import type { Move } from '../script';
import type { Reader } from '../table';
import { lastSeq } from './contestant';

// Our frames, which the floor speaks too.

export function encodeFrame(matchId: string, { type, number }: Move, index: number): string {
  return `{"event":"${type}","id":${index},"data":{"matchId":"${matchId}","number":${number}}}`;
}

export function readFrame(payload: Buffer, reader: Reader): void {
  const text = payload.toString('latin1');
  if (text.startsWith('{"event":"ack"')) reader.table.sawAck(reader);
  else if (text.startsWith('{"event":"error"')) reader.refused(payload);
  else reader.table.saw(reader, lastSeq(text));
}
