import { WebSocket } from 'ws';

export interface Reply {
  event: string;
  id?: number;
  data: Record<string, unknown>;
}

const LOST: Reply = { event: 'error', data: { code: 'unavailable' } };

/** One socket to one node. A command that it cannot get answered comes back as `unavailable`. */
export class Connection {
  readonly opened: Promise<void>;
  /** Resolves to the close code. */
  readonly closed: Promise<number>;
  /** This end closed it, so its close code says nothing of the node. */
  dropped = false;
  private readonly ws: WebSocket;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private lastMessageAt = Date.now();

  constructor(
    readonly url: string,
    token: string,
    timeoutMs: number,
    /** Gets every frame that answers no command: events and notices. */
    onPush: (text: string, frame: Reply) => void,
  ) {
    const headers = { authorization: `Bearer ${token}` };
    this.ws = new WebSocket(`${url.replace('http', 'ws')}/v1/ws`, { headers, handshakeTimeout: timeoutMs });
    this.ws.on('error', () => undefined);
    this.ws.on('message', (bytes: Buffer) => {
      const text = bytes.toString();
      const frame = JSON.parse(text) as Reply;
      this.lastMessageAt = Date.now();
      if (frame.id === undefined) onPush(text, frame);
      this.waiting.get(frame.id ?? 0)?.(frame);
      this.waiting.delete(frame.id ?? 0);
    });
    // A frozen node keeps its sockets open, so only a ping with no answer reveals it.
    const watch = setInterval(() => {
      const quietMs = Date.now() - this.lastMessageAt;
      if (quietMs > timeoutMs) this.drop();
      else if (quietMs > 1_000) void this.ask('ping', {});
    }, 1_000);
    this.closed = new Promise((resolve) => this.ws.on('close', resolve));
    this.opened = new Promise((resolve) => this.ws.on('open', resolve).on('close', () => resolve()));
    void this.closed.then(() => {
      clearInterval(watch);
      for (const answer of this.waiting.values()) answer(LOST);
    });
  }

  get open(): boolean {
    return this.ws.readyState === WebSocket.OPEN;
  }

  ask(event: string, data: object): Promise<Reply> {
    if (!this.open) return Promise.resolve(LOST);
    this.ws.send(JSON.stringify({ event, data, id: ++this.lastId }));
    return new Promise((resolve) => this.waiting.set(this.lastId, resolve));
  }

  drop(): void {
    this.dropped = true;
    this.ws.terminate();
  }
}
