import { Packr } from 'msgpackr';
import { type CompactFrame, compactFrame, CompactReader, type PlainFrame } from '../core/wire';

/** How one socket's frames are written and read. */
export interface Codec {
  encode(frame: PlainFrame): string | Uint8Array;
  decode(message: unknown): PlainFrame;
}

export const JSON_CODEC: Codec = {
  encode: (frame) => JSON.stringify(frame),
  decode: (text) => JSON.parse(text as string) as PlainFrame,
};

const messagePack = new Packr({ useRecords: false, mapsAsObjects: false, int64AsType: 'number' });

export class CompactCodec implements Codec {
  private readonly reader = new CompactReader();
  /** By the id of each `unsubscribe` that is unanswered, its match. Events may come until the answer does. */
  private readonly leaving = new Map<unknown, unknown>();

  encode({ event, id, data }: PlainFrame): Uint8Array {
    const matchId = (data as { matchId?: string } | undefined)?.matchId;
    if (event === 'subscribe') this.reader.resubscribing(matchId);
    if (event === 'unsubscribe') this.leaving.set(id, matchId);
    const number = event === 'play' || event === 'slap' ? this.reader.numberOf(matchId) : undefined;
    const sent = number === undefined ? data : { ...(data as object), matchId: number };
    return messagePack.pack(compactFrame({ event, id, data: sent }));
  }

  decode(message: unknown): PlainFrame {
    const frame = this.reader.read(
      messagePack.unpack(new Uint8Array(message as ArrayBuffer)) as CompactFrame,
    );
    if (frame.event === 'ack' && this.leaving.has(frame.id)) this.reader.forget(this.leaving.get(frame.id));
    this.leaving.delete(frame.id);
    return frame;
  }
}
