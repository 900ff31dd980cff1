import { frameWithoutPrivateCodes, mayOnlyRead, type PushedFrame } from '../../infra';
import type { Bytes } from '../feeds/message-pack';
import type { Codec } from './codecs';
import type { Connection } from './connection';

/** A frame for many sockets. Each codec encodes it at most twice: with its private codes, and without. */
export class SharedFrame {
  private readonly whole = new Map<Codec, Bytes>();
  private readonly withoutCodes = new Map<Codec, Bytes>();

  constructor(private readonly frame: PushedFrame) {}

  sendTo({ writer, session, codec }: Connection, hideCodes: boolean = mayOnlyRead(session?.caller)): void {
    const encoded = hideCodes ? this.withoutCodes : this.whole;
    const bytes = encoded.get(codec) ?? codec(hideCodes ? frameWithoutPrivateCodes(this.frame) : this.frame);
    encoded.set(codec, bytes);
    writer.write(bytes);
  }
}
