import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import { CLOSE_CODES } from '../../core/wire';
import type { Bytes } from '../feeds/message-pack';

/** A reader this far behind is dropped. It can reconnect and resume. */
const MAX_UNSENT_BYTES = 1 << 20;

/** While this many readers are more than `BEHIND_BYTES` behind, any other that falls so far is dropped. */
const MAX_READERS_BEHIND = 64;
const BEHIND_BYTES = 1 << 17;

/** A peer that has stalled never answers a close frame. */
const CLOSE_GRACE_MS = 2_000;

const FINAL_TEXT_FRAME = 0x81;
const FINAL_BINARY_FRAME = 0x82;
const PING_FRAME = 0x89;

function encodeFrame(firstByte: number, payload: Bytes): Bytes {
  const { length } = payload;
  if (length < 126) return String.fromCharCode(firstByte, length) + payload;
  if (length < 65_536) return String.fromCharCode(firstByte, 126, length >> 8, length & 0xff) + payload;
  const header = Buffer.from([firstByte, 127, 0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeBigUInt64BE(BigInt(length), 2);
  return header.toString('latin1') + payload;
}

/** A whole server-to-client text frame (RFC 6455, 5.2). These are not masked, so one serves every reader. */
export function encodeText(text: string): Bytes {
  const isAscii = Buffer.byteLength(text) === text.length;
  return encodeFrame(FINAL_TEXT_FRAME, isAscii ? text : Buffer.from(text).toString('latin1'));
}

export function encodeBinary(payload: Bytes): Bytes {
  return encodeFrame(FINAL_BINARY_FRAME, payload);
}

export function encodePing(payload: Bytes): Bytes {
  return encodeFrame(PING_FRAME, payload);
}

const behind = new Set<SocketWriter>();
const unflushed: SocketWriter[] = [];

function flushAll(): void {
  for (const writer of unflushed.splice(0)) writer.flush();
}

/** A socket's outgoing frames. All that one turn of the event loop has for it leave in one write. */
export class SocketWriter {
  /** Called once, just before the next frame is queued, so that what it writes shares that frame's packet. */
  beforeNextFrame: (() => void) | null = null;
  private queued: Bytes = '';

  constructor(
    private readonly ws: WebSocket,
    private readonly socket: Socket,
  ) {}

  get open(): boolean {
    return this.ws.readyState === WebSocket.OPEN;
  }

  write(bytes: Bytes): void {
    const { beforeNextFrame } = this;
    if (beforeNextFrame) {
      this.beforeNextFrame = null;
      beforeNextFrame();
    }
    if (this.queued === '' && unflushed.push(this) === 1) process.nextTick(flushAll);
    this.queued += bytes;
  }

  flush(): void {
    const { queued } = this;
    this.queued = '';
    if (!queued || !this.open) return;
    const keptUp = this.socket.write(queued, 'latin1');
    if (!keptUp && this.socket.writableLength > BEHIND_BYTES) this.fallBehind();
  }

  /** Resolves when what has been written has left, or the socket has closed. */
  async drained(): Promise<void> {
    this.flush();
    if (!this.socket.writableNeedDrain || !this.open) return;
    await new Promise<void>((resolve) => {
      const done = (): void => {
        this.socket.off('drain', done).off('close', done);
        resolve();
      };
      this.socket.on('drain', done).on('close', done);
    });
  }

  close(code: number, reason: string): void {
    this.flush();
    if (!this.open) return;
    this.ws.close(code, reason);
    setTimeout(() => this.ws.terminate(), CLOSE_GRACE_MS).unref();
  }

  private fallBehind(): void {
    if (!behind.has(this) && behind.size < MAX_READERS_BEHIND) {
      behind.add(this);
      void this.drained().then(() => behind.delete(this));
    }
    if (!behind.has(this) || this.socket.writableLength > MAX_UNSENT_BYTES) {
      this.close(CLOSE_CODES.tryAgain, 'Reading too slowly');
    }
  }
}
