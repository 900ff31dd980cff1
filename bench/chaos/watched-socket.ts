import { type Frame, SocketClient } from '../../harness/api/socket-client';

const LOST: Frame = { event: 'error', data: { code: 'unavailable' } };

/** A socket to a node that may die or freeze. A command that gets no answer comes back as `unavailable`. */
export class WatchedSocket extends SocketClient {
  /** Resolves too if it never opens. */
  readonly opened = new Promise<unknown>((resolve) =>
    this.ws.on('open', () => resolve(0)).on('close', resolve),
  );
  /** This end closed it, so its close code says nothing of the node. */
  dropped = false;

  constructor(
    url: string,
    token: string,
    timeoutMs: number,
    compact: boolean,
    /** Gets every frame that answers no command: events and notices. */
    onPush: (text: string, frame: Frame) => void,
  ) {
    super({ url, token }, { handshakeTimeout: timeoutMs, compact });
    let lastFrameAt = Date.now();
    this.on((frame, text) => {
      lastFrameAt = Date.now();
      if (frame.id === undefined) onPush(text, frame);
    });
    // A frozen node keeps its sockets open, so only a ping with no answer reveals it.
    const watch = setInterval(() => {
      const quietMs = Date.now() - lastFrameAt;
      if (quietMs > timeoutMs) this.drop();
      else if (quietMs > 1_000) void this.ask('ping', {});
    }, 1_000);
    void this.closed.then(() => clearInterval(watch));
  }

  async ask(event: string, data: object): Promise<Frame> {
    return this.open ? this.request(event, data).catch(() => LOST) : LOST;
  }

  override drop(): void {
    this.dropped = true;
    super.drop();
  }
}
