import { CompactCodec } from '../../src/client/codec';
import type { MatchEvent, PlainFrame } from '../../src/core/wire';
import { FrameRun } from '../../src/live/feeds/frame';
import { COMPACT_CODEC, compactEvent } from '../../src/live/sockets/codecs';

export interface CompactVector {
  sender: 'client' | 'server';
  hex: string;
  frame: PlainFrame;
}

const ERROR = { code: 'not_your_turn', detail: 'It is not your turn.' };

/** What a later release might send: the last event but one has a new name, and new fields. */
function withUnknowns(events: MatchEvent[]): MatchEvent[] {
  const { data } = events.at(-2) as MatchEvent;
  const unknown = { event: 'table.sneezed', data: { ...data, blåbær: { seat: 1, 3: [0.5, -1] } } };
  return events.with(-2, unknown as unknown as MatchEvent);
}

/** One socket that follows two matches, with the server's own encoder and the SDK's. */
export function compactVectors(first: MatchEvent[], second: MatchEvent[]): CompactVector[] {
  const vectors: CompactVector[] = [];
  const client = new CompactCodec();
  const fromClient = (frame: PlainFrame): void =>
    void vectors.push({ sender: 'client', hex: Buffer.from(client.encode(frame)).toString('hex'), frame });
  const fromServer = (frame: PlainFrame, sent = COMPACT_CODEC(frame)): void => {
    const headerBytes = sent.charCodeAt(1) < 126 ? 2 : 4;
    const payload = Buffer.from(sent.slice(headerBytes), 'latin1');
    client.decode(payload);
    vectors.push({ sender: 'server', hex: payload.toString('hex'), frame });
  };

  const matchId = first[0]?.data.matchId;
  fromClient({ event: 'subscribe', data: { matchId, after: 0 } });
  const matches = [first, withUnknowns(second)].map((events) => ({ events, run: new FrameRun() }));
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    matches.forEach(({ events: { [index]: event }, run }, place) => {
      if (!event) return;
      const mine = place === 0 && event.event === 'card.played' && event.data.seat === 0 ? event.data : null;
      if (mine) fromClient({ event: 'play', id: index, data: { matchId, number: mine.number } });
      const { code, changes } = run.next(event);
      fromServer(event, compactEvent(code, place + 1, changes));
      if (mine) fromServer({ event: 'ack', id: index, data: { number: mine.number } });
    });
    if (index !== 2) continue;
    fromServer({ event: 'presence.updated', data: { matchId, connected: [true, false] } });
    fromServer({ event: 'error', id: 'mine', data: ERROR });
  }
  return vectors;
}
