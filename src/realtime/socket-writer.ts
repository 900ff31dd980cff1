import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import { CLOSE_CODES } from '../protocol';

/** A reader this far behind is dropped. It can reconnect and resume. */
const MAX_UNSENT_BYTES = 1 << 20;

/** While this many readers are more than `BEHIND_BYTES` behind, any other that falls so far is dropped. */
const MAX_READERS_BEHIND = 64;
const BEHIND_BYTES = 1 << 17;

/** A peer that has stalled never answers a close frame. */
const CLOSE_GRACE_MS = 2_000;

const FINAL_TEXT_FRAME = 0x81;
const PING_FRAME = 0x89;

/** A whole server-to-client text frame (RFC 6455, 5.2). These are not masked, so one serves every reader. */
export function encodeText(text: string): Buffer {
  const length = Buffer.byteLength(text);
  const header = length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const bytes = Buffer.allocUnsafe(header + length);
  bytes[0] = FINAL_TEXT_FRAME;
  bytes[1] = header === 2 ? length : header === 4 ? 126 : 127;
  if (header === 4) bytes.writeUInt16BE(length, 2);
  if (header === 10) bytes.writeBigUInt64BE(BigInt(length), 2);
  bytes.write(text, header);
  return bytes;
}

export function encodePing(payload: string): Buffer {
  const bytes = encodeText(payload);
  bytes[0] = PING_FRAME;
  return bytes;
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
  private queued: Buffer | Buffer[] | null = null;

  constructor(
    private readonly ws: WebSocket,
    private readonly socket: Socket,
  ) {}

  get open(): boolean {
    return this.ws.readyState === WebSocket.OPEN;
  }

  write(bytes: Buffer): void {
    const { beforeNextFrame } = this;
    if (beforeNextFrame) {
      this.beforeNextFrame = null;
      beforeNextFrame();
    }
    if (Array.isArray(this.queued)) this.queued.push(bytes);
    else if (this.queued) this.queued = [this.queued, bytes];
    else {
      this.queued = bytes;
      if (unflushed.push(this) === 1) process.nextTick(flushAll);
    }
  }

  flush(): void {
    const { queued } = this;
    this.queued = null;
    if (!queued || !this.open) return;
    const bytes = Array.isArray(queued) ? Buffer.concat(queued) : queued;
    const keptUp = this.socket.write(bytes);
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
