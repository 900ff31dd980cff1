import { WebSocket } from 'ws';
import type { CommandName, Commands, ErrorData } from '../protocol';
import { ApiError } from './errors';
import { type Deferred, deferred } from './timing';

/** A socket that is silent for one beat is pinged, and for this many is given up. */
const HEARTBEAT = { everyMs: 2_500, patience: 3 };
const MAX_FRAME_BYTES = 4_096;

/** Whatever the server sends that is no answer. `arrivedAt` is on the clock of `performance.now()`. */
export interface Push {
  event: string;
  data: { matchId?: string; seq?: number };
  arrivedAt: number;
}

export interface SocketListener {
  opened(): void;
  pushed(push: Push): void;
  /** A beat has passed with frames in it. */
  healthy(): void;
  lost(code?: number): void;
}

export function disconnected(): ApiError {
  return new ApiError({ code: 'disconnected', detail: 'The socket dropped before the answer came.' });
}

/** One WebSocket, from dialling to its end: it pairs answers with commands, and notices silence. */
export class Socket {
  private readonly socket: WebSocket;
  private readonly unanswered = new Map<unknown, Deferred<never>>();
  private readonly heart = setInterval(() => this.beat(), HEARTBEAT.everyMs);
  private lastId = 0;
  // Counted, not timed: a hidden tab or a busy process runs its timers late, and that is no fault of the socket.
  private silentBeats = 0;
  private open = false;

  constructor(
    url: string,
    private readonly listener: SocketListener,
  ) {
    this.socket = new WebSocket(url);
    this.socket.onopen = () => {
      this.open = true;
      listener.opened();
    };
    this.socket.onmessage = ({ data }) => this.receive(data as string);
    this.socket.onclose = ({ code }) => this.lose(code);
    // A close always follows.
    this.socket.onerror = () => undefined;
  }

  request<Name extends CommandName>(
    event: Name,
    data: Commands[Name]['data'],
  ): Promise<Commands[Name]['ack']> {
    if (!this.open) return Promise.reject(disconnected());
    const id = ++this.lastId;
    const text = JSON.stringify({ event, data, id });
    // The server would close the socket, and do so again at each retry.
    if (new TextEncoder().encode(text).length > MAX_FRAME_BYTES) {
      const detail = `A frame may have ${MAX_FRAME_BYTES} bytes.`;
      return Promise.reject(new ApiError({ code: 'invalid_request', detail }));
    }
    const answer = deferred<never>();
    this.unanswered.set(id, answer);
    this.socket.send(text);
    return answer.promise;
  }

  /** Ends the socket without a word to the listener. */
  disconnect(): void {
    const { socket } = this;
    this.open = false;
    clearInterval(this.heart);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(1000);
    // `ws` would keep the process alive for 30 s, waiting for a dead peer's farewell.
    if ('terminate' in socket) socket.terminate();
    for (const answer of this.unanswered.values()) answer.reject(disconnected());
    this.unanswered.clear();
  }

  private lose(code?: number): void {
    this.disconnect();
    this.listener.lost(code);
  }

  private beat(): void {
    if (this.silentBeats >= HEARTBEAT.patience) return this.lose();
    if (this.silentBeats++ > 0) this.request('ping', {}).catch(() => undefined);
    else if (this.open) this.listener.healthy();
  }

  private receive(text: string): void {
    const arrivedAt = performance.now();
    let frame: Omit<Push, 'arrivedAt'> & { id?: unknown };
    try {
      frame = JSON.parse(text) as typeof frame;
      if (typeof frame.event !== 'string') return this.lose();
    } catch {
      return this.lose();
    }
    this.silentBeats = 0;
    const { event, data = {}, id } = frame;
    if (event !== 'ack' && event !== 'error') return this.listener.pushed({ event, data, arrivedAt });
    const answer = this.unanswered.get(id);
    this.unanswered.delete(id);
    if (event === 'ack') answer?.resolve(data as never);
    else answer?.reject(new ApiError(data as ErrorData));
  }
}
