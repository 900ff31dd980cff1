import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import { CLOSE_CODES, COMPACT_PROTOCOL, type FrameId, type PlainFrame } from '../../core/wire';
import type { Caller, Problem, ReconnectStorms, StallMeter } from '../../infra';
import { type Codec, COMPACT_CODEC, JSON_CODEC } from './codecs';
import { FrameBudget } from './frame-budget';
import { MatchNumbers } from './match-numbers';
import { RoundTrips } from './round-trips';
import { encodePing, SocketWriter } from './socket-writer';

/** Between the first pings, so that they sample more than one instant of the link. */
const WARM_UP_GAP_MS = 15;

/** In a storm of reconnections, getting everybody back in comes before measuring their links. */
const STORM_WARM_UP_GAP_MS = 1_000;

/** For how many heartbeats a ping may go unanswered. Counted, not timed, so that a stall of our own drops nobody. */
const MAX_MISSED_HEARTBEATS = 3;

let opened = 0;

/** What a connection needs to know of its subscriptions. */
export interface ActiveSubscription {
  /** The connection's user or round trips have changed. */
  reportLink(): void;
  close(): void;
}

/** One client's socket. */
export class Connection<Subscription extends ActiveSubscription = ActiveSubscription> {
  readonly id = String(++opened);
  readonly writer: SocketWriter;
  readonly codec: Codec;
  /** Null on a socket of JSON. */
  readonly matchNumbers: MatchNumbers | null;
  readonly roundTrips: RoundTrips;
  readonly budget = new FrameBudget(performance.now());
  readonly subscriptions = new Map<string, Subscription>();
  /** Called when the socket closes. A feature that keeps something for this socket adds its clean-up here. */
  readonly onClose = new Set<() => void>();
  session: { readonly token: string; caller: Caller; release(): void } | null = null;
  /** Gives back this socket's place in the limit for its address. */
  releaseAddress: (() => void) | null = null;
  /** While a sign-in is being checked, the frames that follow it wait here. */
  backlog: (() => void)[] | null = null;
  private ping: { payload: string; sentAt: number; heartbeats: number } | null = null;

  constructor(
    ws: WebSocket,
    socket: Socket,
    readonly address: string,
    readonly node: { readonly stalls: StallMeter; readonly storms: ReconnectStorms },
    roundTripCeilingMs = Infinity,
  ) {
    this.roundTrips = new RoundTrips(roundTripCeilingMs);
    this.writer = new SocketWriter(ws, socket);
    const compact = ws.protocol === COMPACT_PROTOCOL;
    this.codec = compact ? COMPACT_CODEC : JSON_CODEC;
    this.matchNumbers = compact ? new MatchNumbers(this.subscriptions) : null;
  }

  /** What matches wait for. Rounded up, so that a steady link seldom has to report a change. */
  get reportedAllowanceMs(): number {
    return Math.ceil(this.roundTrips.allowanceMs / 2) * 2;
  }

  send(frame: PlainFrame): void {
    this.writer.write(this.codec(frame));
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
  heartbeat(): void {
    const { writer, ping } = this;
    if (ping && ++ping.heartbeats >= MAX_MISSED_HEARTBEATS)
      writer.close(CLOSE_CODES.tryAgain, 'No answer to pings');
    if (ping) return;
    // In a match the ping is sent with the next event: that saves a write, and measures the way that cards take.
    if (this.subscriptions.size > 0 && !writer.beforeNextFrame)
      writer.beforeNextFrame = (): void => this.sendPing();
    else this.sendPing();
  }

  sendPing(): void {
    if (this.ping || !this.writer.open) return;
    // A payload that cannot be guessed, so that no pong can be sent before its ping has arrived.
    this.ping = { payload: String(randomInt(2 ** 47)), sentAt: performance.now(), heartbeats: 0 };
    this.writer.write(encodePing(this.ping.payload));
  }

  /** Returns false for a pong that answers no ping of ours. */
  takePong(payload: Buffer): boolean {
    if (this.ping?.payload !== payload.toString('latin1')) return false;
    const { roundTrips } = this;
    const before = this.reportedAllowanceMs;
    const { stalls, storms } = this.node;
    const [now, { sentAt }] = [performance.now(), this.ping];
    roundTrips.add(now - sentAt, stalls.readWaitMs(now) + stalls.writeWaitMs(sentAt) > 0);
    this.ping = null;
    if (!this.session) return true;
    if (this.reportedAllowanceMs !== before) this.reportLink();
    const gapMs = storms.remainingMs(now) > 0 ? STORM_WARM_UP_GAP_MS : WARM_UP_GAP_MS;
    if (!roundTrips.warm) setTimeout(() => this.sendPing(), gapMs).unref();
    return true;
  }

  reportLink(): void {
    for (const subscription of this.subscriptions.values()) subscription.reportLink();
  }
}
