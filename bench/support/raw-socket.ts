import { randomBytes } from 'node:crypto';
import { connect, type Socket as TcpSocket } from 'node:net';
import { LOOPBACK } from '../../src/embedded/ports';

const OPCODES = { text: 1, binary: 2, close: 8, ping: 9, pong: 10 };
const FINAL = 0x80;
const MASKED = 0x80;

/** Not zero, which `ws` would skip unmasking. */
const MASK = Buffer.from([0x37, 0xfa, 0x21, 0x3d]);
const SHARED_READ_BUFFER = Buffer.allocUnsafe(1 << 16);

/** WebSocket bytes of all sockets so far, both ways, with frame headers and pings. */
export const traffic = { bytes: 0 };

/**
 * Just enough of a WebSocket client (RFC 6455) for these servers. It reads without streams or copies,
 * so that one core drives 8,000 sockets and adds little to the latency that it measures.
 */
export class Socket {
  /** The payload is valid only during the call. */
  onMessage: (payload: Buffer) => void = () => undefined;
  onClose: (reason: string) => void = () => undefined;
  private readonly tcp: TcpSocket;
  private upgraded = false;
  private unread: Buffer | null = null;
  private reason = 'no close frame';

  constructor(
    port: number,
    path: string,
    private readonly onOpen: () => void,
    token?: string,
    subprotocol?: string,
  ) {
    const callback = (length: number): boolean => {
      this.read(SHARED_READ_BUFFER.subarray(0, length));
      return true;
    };
    this.tcp = connect({
      host: LOOPBACK,
      port,
      noDelay: true,
      onread: { buffer: SHARED_READ_BUFFER, callback },
    });
    this.tcp.on('error', (error) => (this.reason = error.message));
    this.tcp.on('close', () => this.onClose(this.reason));
    const head = [
      `GET ${path} HTTP/1.1`,
      `Host: ${LOOPBACK}:${port}`,
      'Connection: Upgrade',
      'Upgrade: websocket',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${randomBytes(16).toString('base64')}`,
      ...(token ? [`Authorization: Bearer ${token}`] : []),
      ...(subprotocol ? [`Sec-WebSocket-Protocol: ${subprotocol}`] : []),
    ];
    this.tcp.write(`${head.join('\r\n')}\r\n\r\n`);
  }

  send(message: string | Buffer): void {
    if (typeof message === 'string') this.write(OPCODES.text, Buffer.from(message));
    else this.write(OPCODES.binary, message);
  }

  close(): void {
    this.onClose = () => undefined;
    this.tcp.destroy();
  }

  private write(opcode: number, payload: Buffer): void {
    const { length } = payload;
    const start = length < 126 ? 6 : 8;
    const frame = Buffer.allocUnsafe(start + length);
    frame[0] = FINAL | opcode;
    frame[1] = MASKED | Math.min(length, 126);
    if (length >= 126) frame.writeUInt16BE(length, 2);
    frame.set(MASK, start - 4);
    for (let at = 0; at < length; at++) frame[start + at] = (payload[at] ?? 0) ^ (MASK[at & 3] ?? 0);
    traffic.bytes += frame.length;
    this.tcp.write(frame);
  }

  private read(chunk: Buffer): void {
    traffic.bytes += chunk.length;
    const bytes = this.unread ? Buffer.concat([this.unread, chunk]) : chunk;
    let at = this.upgraded ? 0 : this.readHandshake(bytes);
    while (this.upgraded && at + 2 <= bytes.length) {
      const size = bytes.readUInt8(at + 1);
      const start = at + (size < 126 ? 2 : size === 126 ? 4 : 10);
      if (start > bytes.length) break;
      const end =
        start + (size < 126 ? size : size === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6));
      if (end > bytes.length) break;
      this.take(bytes.readUInt8(at) ^ FINAL, bytes.subarray(start, end));
      at = end;
    }
    this.unread = at < bytes.length ? Buffer.from(bytes.subarray(at)) : null;
  }

  /** Gives the number of bytes used. */
  private readHandshake(bytes: Buffer): number {
    const end = bytes.indexOf('\r\n\r\n');
    if (end < 0) return 0;
    const status = bytes.toString('latin1', 0, bytes.indexOf('\r\n'));
    this.upgraded = status.startsWith('HTTP/1.1 101');
    if (this.upgraded) this.onOpen();
    else this.tcp.destroy(new Error(status));
    return end + 4;
  }

  private take(opcode: number, payload: Buffer): void {
    if (opcode === OPCODES.text || opcode === OPCODES.binary) this.onMessage(payload);
    else if (opcode === OPCODES.ping) this.write(OPCODES.pong, payload);
    else if (opcode === OPCODES.close)
      this.tcp.destroy(new Error(`close frame: ${payload.toString('utf8', 2)}`));
    else this.tcp.destroy(new Error(`a fragment, or opcode ${opcode}`));
  }
}
