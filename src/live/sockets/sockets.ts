import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { CLOSE_CODES } from '../../core/wire';
import {
  addressOf,
  bearerToken,
  Config,
  Every,
  Limits,
  Logger,
  Metrics,
  type PushedFrame,
  ReconnectStorms,
  StallMeter,
} from '../../infra';
import { Connection } from './connection';
import { Dispatcher } from './dispatcher';
import { SOCKETS_BY_ADDRESS, SOCKETS_OF_ADDRESS } from './limits';
import { ceilingFrom } from './round-trips';
import { Sessions } from './sessions';
import { SharedFrame } from './shared-frame';
import type { Client, Subscription } from './subscription';

/** One timer serves all sockets: each is visited once a turn of this wheel, every eight seconds. */
const WHEEL = { slots: 50, slotMs: 160 };
const TURNS_BETWEEN_RECHECKS = 6;

/** How long a shutdown waits for clients to answer its close frames. */
const CLOSE_WAIT_MS = 250;

/** Every open socket on this node, from its handshake to its close. */
@Injectable()
export class Sockets implements BeforeApplicationShutdown {
  private readonly wheel = Array.from({ length: WHEEL.slots }, () => new Map<Client, WebSocket>());
  private accepted = 0;
  private ticks = 0;
  private closing = false;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly sessions: Sessions,
    private readonly limits: Limits,
    readonly stalls: StallMeter,
    readonly storms: ReconnectStorms,
    private readonly config: Config,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    metrics.gauge('sockets', 'Open WebSockets.', () => this.wheel.reduce((sum, slot) => sum + slot.size, 0));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.closing = true;
    const closed = this.wheel.flatMap((slot) =>
      [...slot].map(([client, ws]) => {
        client.writer.close(CLOSE_CODES.restarting, 'This node is shutting down');
        return once(ws, 'close');
      }),
    );
    await Promise.race([Promise.allSettled(closed), sleep(CLOSE_WAIT_MS, null, { ref: false })]);
  }

  /** Signed in or not, so the frame must hold only what anybody may read. */
  sendToAll(frame: PushedFrame): void {
    const shared = new SharedFrame(frame);
    for (const slot of this.wheel) for (const client of slot.keys()) shared.sendTo(client);
  }

  accept(ws: WebSocket, request: IncomingMessage): void {
    const { trustProxy, proxyRttHeader } = this.config;
    const client = new Connection<Subscription>(
      ws,
      request.socket,
      addressOf(request, trustProxy),
      this,
      ceilingFrom(proxyRttHeader && request.headers[proxyRttHeader]),
    );
    this.storms.note(performance.now());
    const slot = this.wheel[this.accepted++ % WHEEL.slots];
    slot?.set(client, ws);
    const charge = (): void => void this.dispatcher.charge(client, performance.now());
    // `ws` closes the socket itself, with the right code, after a frame that is too big or malformed.
    ws.on('error', ignore);
    ws.on('message', (bytes: Buffer, isBinary) => this.dispatcher.receive(client, bytes, isBinary));
    ws.on('pong', (payload) => client.takePong(payload) || charge());
    ws.on('ping', charge);
    ws.on('close', () => {
      slot?.delete(client);
      this.storms.note(performance.now());
      client.releaseAddress?.();
      for (const subscription of client.subscriptions.values()) subscription.close();
      for (const cleanUp of client.onClose) cleanUp();
      this.sessions.signOut(client);
    });
    if (this.closing) client.writer.close(CLOSE_CODES.restarting, 'This node is shutting down');
    else void this.admit(client, request.headers.authorization);
  }

  private async admit(client: Client, authorization: string | undefined): Promise<void> {
    try {
      client.releaseAddress = this.limits.hold(SOCKETS_OF_ADDRESS, client.address);
      const token = bearerToken(authorization);
      const counted = this.limits.spend(SOCKETS_BY_ADDRESS, client.address);
      await Promise.all([counted, token === undefined ? null : this.sessions.signIn(client, token)]);
      this.sessions.announce(client);
    } catch (error) {
      const problem = this.logger.problemFor(error, { socketId: client.id });
      client.refuse(problem);
      client.writer.close(
        [401, 403].includes(problem.status) ? CLOSE_CODES.signInAgain : CLOSE_CODES.tryAgain,
        problem.code,
      );
    }
  }

  /** Visits the next slot of the wheel. */
  @Every(WHEEL.slotMs)
  tick(): void {
    const turn = Math.floor(this.ticks / WHEEL.slots);
    const index = this.ticks++ % WHEEL.slots;
    const recheck = (turn + index) % TURNS_BETWEEN_RECHECKS === 0;
    for (const client of this.wheel[index]?.keys() ?? []) {
      client.heartbeat();
      if (recheck) this.sessions.recheck(client);
    }
  }
}

function ignore(): void {}
