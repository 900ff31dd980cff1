/** Stands in for `ws`, so that a test plays the server's part, frame by frame, on a fake clock. */
export class ScriptedSocket {
  static all: ScriptedSocket[] = [];
  readonly createdAt = performance.now();
  readonly sent: { event: string; id: number; data: Record<string, unknown> }[] = [];
  closed = false;
  onopen?: () => void;
  onmessage?: (message: { data: string }) => void;
  onclose?: (close: { code: number }) => void;

  constructor(readonly url: string) {
    ScriptedSocket.all.push(this);
  }

  send(text: string) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.closed = true;
  }

  /** The data of each command of this name. */
  got(event: string) {
    return this.sent.filter((frame) => frame.event === event).map(({ data }) => data);
  }

  /** All in one turn of the event loop, as `ws` gives the frames of one packet. */
  async push(...frames: object[]) {
    for (const frame of frames) this.onmessage?.({ data: JSON.stringify(frame) });
    await jest.advanceTimersByTimeAsync(0);
  }

  /** Answers the last command of this name. */
  ack(event: string, data: object = {}, ...then: object[]) {
    return this.push({ event: 'ack', id: this.idOf(event), data }, ...then);
  }

  refuse(event: string, code: string, retryAfterMs?: number) {
    return this.push({ event: 'error', id: this.idOf(event), data: { code, detail: 'No.', retryAfterMs } });
  }

  async drop(code = 1006) {
    this.onclose?.({ code });
    await jest.advanceTimersByTimeAsync(0);
  }

  private idOf(event: string) {
    return this.sent.findLast((frame) => frame.event === event)!.id;
  }
}
