import { type ClientOptions, WebSocket } from 'ws';
import { type Codec, CompactCodec, JSON_CODEC } from '../../src/client/codec';
import { COMPACT_PROTOCOL } from '../../src/core/wire';

export interface Frame {
  event: string;
  id?: number | string;
  data: Record<string, unknown>;
}

export interface SocketOptions extends ClientOptions {
  compact?: boolean;
}

/** A compact frame's `text` is its JSON, though the fields may come in another order. */
type Listener = (frame: Frame, text: string) => void;

/** A server, and the token that goes in the handshake's header, if any. */
export interface Caller {
  url: string;
  token?: string;
}

/** One socket to one node. It keeps and checks nothing, so it is cheap enough for a load. Tests use `Socket`. */
export class SocketClient {
  readonly url: string;
  readonly ws: WebSocket;
  /** Resolves to the close code. */
  readonly closed: Promise<number>;
  /** Replaced on each change, so that a listener may come or go while a frame is handed out. */
  private listeners: readonly Listener[] = [];
  private readonly unanswered = new Map<unknown, (answer: Frame | Error) => void>();
  private readonly codec: Codec;
  private lastId = 0;

  constructor({ url, token }: Caller, { compact, ...options }: SocketOptions = {}) {
    const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...options.headers };
    this.url = url;
    this.codec = compact ? new CompactCodec() : JSON_CODEC;
    const protocols = compact ? [COMPACT_PROTOCOL] : [];
    this.ws = new WebSocket(`${url.replace('http', 'ws')}/v1/ws`, protocols, { ...options, headers });
    this.closed = new Promise((resolve) => this.ws.on('close', resolve));
    // A close follows every error.
    this.ws.on('error', () => undefined);
    this.ws.on('message', (bytes: Buffer) => this.receive(compact ? bytes : bytes.toString()));
    this.ws.on('close', (code) => this.unanswered.forEach((settle) => settle(closedWith(code))));
  }

  get open(): boolean {
    return this.ws.readyState === WebSocket.OPEN;
  }

  /** Hears every frame from now on, until the function that it returns is called. */
  on(listener: Listener): () => void {
    this.listeners = [...this.listeners, listener];
    return () => void (this.listeners = this.listeners.filter((other) => other !== listener));
  }

  /** Sends a command, and waits for no answer. */
  write(event: string, data?: unknown, id?: number): void {
    this.ws.send(this.codec.encode({ event, data, id }));
  }

  /** The `ack` or `error` frame. Rejects if the socket closes first. */
  request(event: string, data?: unknown): Promise<Frame> {
    return new Promise((resolve, reject) => {
      if (this.ws.readyState === WebSocket.CLOSED) return void this.closed.then(closedWith).then(reject);
      this.unanswered.set(++this.lastId, (answer) =>
        answer instanceof Error ? reject(answer) : resolve(answer),
      );
      this.write(event, data, this.lastId);
    });
  }

  /** The data of a command's ack. Rejects if the command is refused. */
  async acked<Ack>(event: string, data?: unknown): Promise<Ack> {
    const answer = await this.request(event, data);
    if (answer.event !== 'ack') throw new Error(`${event} was refused: ${JSON.stringify(answer.data)}`);
    return answer.data as Ack;
  }

  close(): Promise<number> {
    this.ws.close();
    return this.closed;
  }

  /** Cuts the connection, as a network would. */
  drop(): void {
    this.ws.terminate();
  }

  private receive(message: string | Buffer): void {
    const frame = this.codec.decode(message) as Frame;
    const text = typeof message === 'string' ? message : JSON.stringify(frame);
    for (const listener of this.listeners) listener(frame, text);
    this.unanswered.get(frame.id)?.(frame);
    this.unanswered.delete(frame.id);
  }
}

export function closedWith(code: number): Error {
  return new Error(`The socket closed with ${code}`);
}
