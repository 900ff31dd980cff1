import { WebSocket } from 'ws';
import { COMPACT_PROTOCOL, type ErrorData, JSON_PROTOCOL } from '../core/wire';
import { type Codec, CompactCodec, JSON_CODEC } from './codec';
import { ApiError } from './errors';
import type { CommandName, Commands } from './shapes';
import { type Deferred, deferred } from './timing';

/** A socket is pinged after one silent interval, and closed after `maxSilent` of them. */
const HEARTBEAT = { everyMs: 2_500, maxSilent: 3 };
const MAX_FRAME_BYTES = 4_096;

/** A frame that is not the answer to a command. `arrivedAt` is on the clock of `performance.now()`. */
export interface Push {
  event: string;
  data: { matchId?: string; seq?: number };
  arrivedAt: number;
}

export interface SocketListener {
  opened(): void;
  pushed(push: Push): void;
  /** Frames have arrived during the last heartbeat interval. */
  healthy(): void;
  /** `refusal` is the error that the server gave as its reason for closing, if any. */
  lost(code?: number, refusal?: ApiError): void;
}

export function disconnected(): ApiError {
  return new ApiError({ code: 'disconnected', detail: 'The socket dropped before the answer came.' });
}

/** One WebSocket, from opening to closing: it pairs answers with commands, and detects a dead peer. */
export class Socket {
  private socket: WebSocket;
  private codec: Codec = JSON_CODEC;
  private readonly unanswered = new Map<unknown, Deferred<never>>();
  private readonly heartbeat = setInterval(() => this.checkHeartbeat(), HEARTBEAT.everyMs);
  private lastId = 0;
  // Counted, not timed: a hidden tab or a busy process runs its timers late, and that is no fault of the socket.
  private silentIntervals = 0;
  private probeTimer?: ReturnType<typeof setTimeout>;
  private refusal?: ApiError;
  open = false;

  constructor(
    private readonly url: string,
    compact: boolean,
    private readonly listener: SocketListener,
  ) {
    this.socket = this.dial(compact ? [JSON_PROTOCOL, COMPACT_PROTOCOL] : []);
  }

  request<Name extends CommandName>(
    event: Name,
    data: Commands[Name]['data'],
  ): Promise<Commands[Name]['ack']> {
    if (!this.open) return Promise.reject(disconnected());
    const id = ++this.lastId;
    const message = this.codec.encode({ event, data, id });
    const bytes = typeof message === 'string' ? new TextEncoder().encode(message) : message;
    // The server would close the socket, and do so again at each retry.
    if (bytes.length > MAX_FRAME_BYTES) {
      const detail = `A frame may have ${MAX_FRAME_BYTES} bytes.`;
      return Promise.reject(new ApiError({ code: 'invalid_request', detail }));
    }
    const answer = deferred<never>();
    this.unanswered.set(id, answer);
    this.socket.send(message);
    return answer.promise;
  }

  /** Pings now, and closes the socket unless a frame arrives within one heartbeat interval. */
  probe(): void {
    if (this.probeTimer !== undefined) return;
    this.probeTimer = setTimeout(() => this.lose(), HEARTBEAT.everyMs);
    this.request('ping', {}).catch(() => undefined);
  }

  /** Closes the socket without calling the listener. */
  disconnect(): void {
    const { socket } = this;
    this.open = false;
    clearInterval(this.heartbeat);
    clearTimeout(this.probeTimer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(1000);
    // `ws` would keep the process alive for 30 s, waiting for a dead peer's close frame.
    if ('terminate' in socket) socket.terminate();
    for (const answer of this.unanswered.values()) answer.reject(disconnected());
    this.unanswered.clear();
  }

  private dial(protocols: string[]): WebSocket {
    const socket = new WebSocket(this.url, protocols);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      if (socket.protocol === COMPACT_PROTOCOL) this.codec = new CompactCodec();
      this.open = true;
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = ({ code }) => {
      // The handshake fails if a proxy drops the subprotocols, and a browser does not say why it failed.
      if (!this.open && protocols.length > 0) this.socket = this.dial([]);
      else this.lose(code);
    };
    // A close always follows.
    socket.onerror = () => undefined;
    return socket;
  }

  private lose(code?: number): void {
    this.disconnect();
    this.listener.lost(code, this.refusal);
  }

  private checkHeartbeat(): void {
    if (this.silentIntervals >= HEARTBEAT.maxSilent) return this.lose();
    if (this.silentIntervals++ > 0) this.request('ping', {}).catch(() => undefined);
    else if (this.open) this.listener.healthy();
  }

  private receive(message: unknown): void {
    const arrivedAt = performance.now();
    let frame: Omit<Push, 'arrivedAt'> & { id?: unknown };
    try {
      frame = this.codec.decode(message) as typeof frame;
      if (typeof frame.event !== 'string') return this.lose();
    } catch {
      return this.lose();
    }
    this.silentIntervals = 0;
    clearTimeout(this.probeTimer);
    this.probeTimer = undefined;
    const { event, data = {}, id } = frame;
    if (event === 'error' && id === undefined) this.refusal = new ApiError(data as ErrorData);
    if (event !== 'ack' && event !== 'error') return this.listener.pushed({ event, data, arrivedAt });
    const answer = this.unanswered.get(id);
    this.unanswered.delete(id);
    if (event === 'ack') answer?.resolve(data as never);
    else answer?.reject(new ApiError(data as ErrorData));
  }
}
