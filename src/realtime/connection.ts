import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import type { Caller } from '../platform/http/access';
import type { Problem } from '../platform/problem';
import { CLOSE_CODES, type FrameId } from '../protocol';
import { FrameBudget } from './frame-budget';
import { RoundTrips } from './round-trips';
import { encodePing, encodeText, Wire } from './wire';

/** Between the first pings, so that they sample more than one instant of the link. */
const WARM_UP_GAP_MS = 15;

/** How many beats a ping may go unanswered. Counted, not timed, so that a stall of our own drops nobody. */
const PATIENCE_BEATS = 3;

let opened = 0;

/** What a connection needs to know of its subscriptions. */
export interface Following {
  /** The connection's user or round trips have changed. */
  relink(): void;
  close(): void;
}

/** One client's socket. */
export class Connection<Subscription extends Following = Following> {
  readonly id = String(++opened);
  readonly wire: Wire;
  readonly roundTrips = new RoundTrips();
  readonly budget = new FrameBudget(performance.now());
  readonly subscriptions = new Map<string, Subscription>();
  session: { readonly token: string; caller: Caller; release(): void } | null = null;
  /** Gives back this socket's place in the limit for its address. */
  releaseAddress: (() => void) | null = null;
  /** While a sign-in is being checked, the frames that follow it wait here. */
  backlog: (() => void)[] | null = null;
  private ping: { payload: string; sentAt: number; beats: number } | null = null;

  constructor(
    ws: WebSocket,
    socket: Socket,
    readonly address: string,
  ) {
    this.wire = new Wire(ws, socket);
  }

  /** What matches wait for. Rounded up, so that a steady link seldom has news for them. */
  get reportedAllowanceMs(): number {
    return Math.ceil(this.roundTrips.allowanceMs / 2) * 2;
  }

  send(frame: object): void {
    this.wire.write(encodeText(JSON.stringify(frame)));
  }

  refuse(problem: Problem, id?: FrameId): void {
    this.send({ event: 'error', id, data: problem.toData() });
  }

  /** Holds later frames back until `work` has settled, and then takes them in order. */
  async holdingFrames<Result>(work: Promise<Result>): Promise<Result> {
    const backlog: (() => void)[] = [];
    this.backlog = backlog;
    try {
      return await work;
    } finally {
      // A turn later, so that the sign-in's own answer goes first.
      setImmediate(() => {
        this.backlog = null;
        for (const take of backlog) take();
      });
    }
  }

  /** Called every few seconds: measures the link, and drops a peer that has stopped reading. */
  beat(): void {
    const { wire, ping } = this;
    if (ping && ++ping.beats >= PATIENCE_BEATS) wire.close(CLOSE_CODES.tryAgain, 'No answer to pings');
    if (ping) return;
    // In a match the ping rides with the next event: that saves a write, and measures the way that cards take.
    if (this.subscriptions.size > 0 && !wire.beforeNextFrame)
      wire.beforeNextFrame = (): void => this.sendPing();
    else this.sendPing();
  }

  sendPing(): void {
    if (this.ping || !this.wire.open) return;
    // A payload that cannot be guessed, so that no pong can be sent before its ping has arrived.
    this.ping = { payload: randomInt(2 ** 47).toString(36), sentAt: performance.now(), beats: 0 };
    this.wire.write(encodePing(this.ping.payload));
  }

  /** Returns false for a pong that answers no ping of ours. */
  takePong(payload: Buffer): boolean {
    if (this.ping?.payload !== payload.toString('latin1')) return false;
    const { roundTrips } = this;
    const before = this.reportedAllowanceMs;
    roundTrips.add(performance.now() - this.ping.sentAt);
    this.ping = null;
    if (!this.session) return true;
    if (this.reportedAllowanceMs !== before) this.relink();
    if (!roundTrips.warm) setTimeout(() => this.sendPing(), WARM_UP_GAP_MS).unref();
    return true;
  }

  relink(): void {
    for (const subscription of this.subscriptions.values()) subscription.relink();
  }
}
