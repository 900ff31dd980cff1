import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type IncomingMessage, type RequestListener, Server, type ServerResponse } from 'node:http';
import { type AddressInfo, createServer, type Server as Listener, type Socket } from 'node:net';
import { Problem } from '../problem';
import { addressOf, networkOf, proxiesBefore, type TrustProxy } from './address';
import type { ConnectionLimits } from './connection-limits';
import { rawAnswer, refuseConnection, refuseRequest, unreadableRequest } from './raw-problems';
import { ReadPacer } from './read-pacer';
import { UnreadAnswers } from './unread-answers';
import { IncomingRequest } from './upgrades';

/** At shutdown, how long an idle connection stays open for a request that is already on its way. */
const IDLE_GRACE_MS = 250;

/** How many connections past the node's limit may be open while they are refused. More are dropped. */
const REFUSALS_AT_ONCE = 1_000;

interface HttpConnection {
  readonly socket: Socket;
  /** Null behind a proxy, whose connections serve many clients. */
  readonly address: string | null;
  /** The answer under way. */
  answer: ServerResponse | null;
  /** The answers to pipelined requests, which have not been started. */
  readonly waiting: ServerResponse[];
  /** The socket's `bytesRead` when its last answer ended. If it is unchanged, the connection is idle. */
  bytesAnswered: number;
}

/** Node's HTTP server, with limits on what a client can make it hold, and a `close` that lets requests end. */
export class HttpServer extends Server {
  /** Asked about each request before the framework is. A refusal that it returns is the answer. */
  screen: (request: IncomingMessage) => Problem | null = () => null;
  private readonly open = new Map<Socket, HttpConnection>();
  private readonly answering = new Set<Socket>();
  /** Each address's open connections or, behind a proxy, its requests under way. */
  private readonly byAddress = new Map<string, number>();
  private readonly otherListeners: Listener[] = [];
  /** The connections that wait for a request. WebSockets are not among them. */
  private readonly idle = new Set<Socket>();
  private readonly reads = new ReadPacer(this.idle);
  private pipelined = 0;
  private drained: Promise<void> | undefined;

  constructor(
    private readonly handler: RequestListener,
    private readonly limits: ConnectionLimits,
    private readonly trust: TrustProxy,
  ) {
    super({
      IncomingMessage: IncomingRequest,
      maxHeaderSize: limits.headerBytes,
      // Left at 60 s, the limit on headers would become the limit on the whole request.
      headersTimeout: limits.requestMs,
      requestTimeout: limits.requestMs,
      connectionsCheckingInterval: limits.checkEveryMs,
      keepAliveTimeout: limits.keepAliveMs,
    });
    this.maxConnections = limits.connectionsOfNode + REFUSALS_AT_ONCE;

    // Node's listener gives the connection to the HTTP parser, so it must run only for those admitted.
    const [parse] = this.listeners('connection');
    this.removeAllListeners('connection');
    this.on('connection', (socket: Socket) => {
      const refusal = this.admit(socket);
      if (refusal) refuseConnection(socket, refusal);
      else parse?.call(this, socket);
    });
    this.on('request', (_request, answer) => this.receive(answer));
    this.on('upgrade', (request) => this.idle.delete(request.socket));
    this.on('clientError', (error, socket) => this.refuseUnreadable(error, socket as Socket));
    this.once('listening', () => {
      const unread = new UnreadAnswers(limits);
      const timer = setInterval(() => unread.check(this.answering), limits.checkEveryMs).unref();
      this.once('close', () => clearInterval(timer));
    });
  }

  /** WebSockets included. */
  get openConnections(): number {
    return this.open.size;
  }

  /** `localhost` is both 127.0.0.1 and ::1 on most machines, and `listen` takes only the first. */
  async listenOnAllOf(host: string): Promise<void> {
    const { address: first, port } = this.address() as AddressInfo;
    for (const { address } of await lookup(host, { all: true })) {
      if (address === first) continue;
      const listener = createServer({ allowHalfOpen: true, noDelay: true }, (socket) =>
        this.emit('connection', socket),
      );
      this.otherListeners.push(listener.listen({ host: address, port, backlog: this.limits.backlog }));
      // A machine may name ::1 and have no IPv6.
      await once(listener, 'listening').catch(() => undefined);
    }
  }

  /** Stops listening at once. Calls back when the requests under way have ended, or been cut for being late. */
  override close(callback?: () => void): this {
    this.drained ??= this.drain();
    void this.drained.then(callback);
    return this;
  }

  /** Node's `close` calls this, and would cut answers that are written but not yet sent. `drain` does the job. */
  override closeIdleConnections(): void {}

  private async drain(): Promise<void> {
    for (const { answer } of this.open.values()) if (answer) answer.shouldKeepAlive = false;
    const cutIdle = (): void =>
      this.open.forEach(({ socket, answer, bytesAnswered }) => {
        if (!answer && socket.bytesRead === bytesAnswered) socket.destroy();
      });
    const cutAll = (): void => this.open.forEach(({ socket }) => socket.destroy());
    const timers = [setTimeout(cutIdle, IDLE_GRACE_MS), setTimeout(cutAll, this.limits.drainMs)];
    await Promise.all([
      new Promise((resolve) => super.close(resolve)),
      ...this.otherListeners.map((listener) => new Promise((resolve) => listener.close(resolve))),
    ]);
    timers.forEach(clearTimeout);
  }

  /** Returns the refusal, if there is no room. */
  private admit(socket: Socket): Problem | null {
    const max = this.limits.connectionsOfNode;
    if (this.open.size >= max)
      return Problem.unavailable(`This server has its limit of ${max} connections open.`, 1_000);
    const address =
      proxiesBefore(socket, this.trust) > 0 ? null : networkOf(socket.remoteAddress ?? 'unknown');
    const refusal = address === null ? null : this.countUntilClosed(address, socket);
    if (refusal) return refusal;
    const connection: HttpConnection = { socket, address, answer: null, waiting: [], bytesAnswered: 0 };
    this.open.set(socket, connection);
    this.idle.add(socket);
    socket.on('close', () => {
      this.open.delete(socket);
      this.idle.delete(socket);
      this.pipelined -= connection.waiting.splice(0).length;
    });
    return null;
  }

  /** Returns the refusal, if the address has no room. */
  private countUntilClosed(address: string, held: Socket | ServerResponse): Problem | null {
    const [count, max] = [this.byAddress.get(address) ?? 0, this.limits.connectionsOfAddress];
    if (count >= max)
      return Problem.rateLimited(`Too many open connections from this address: the limit is ${max}.`, 1_000);
    this.byAddress.set(address, count + 1);
    held.on('close', () => {
      const left = (this.byAddress.get(address) ?? 1) - 1;
      if (left > 0) this.byAddress.set(address, left);
      else this.byAddress.delete(address);
    });
    return null;
  }

  /** Past half of a limit, connections close after their answer, so that idle ones cannot use the limit up. */
  private mayKeepAlive({ address }: HttpConnection): boolean {
    const ofAddress = address === null ? 0 : (this.byAddress.get(address) ?? 0);
    const { connectionsOfNode, connectionsOfAddress } = this.limits;
    return !this.drained && this.open.size <= connectionsOfNode / 2 && ofAddress <= connectionsOfAddress / 2;
  }

  /** Pipelined requests run one at a time, so that a connection holds one answer however many it asks for. */
  private receive(answer: ServerResponse): void {
    const connection = this.open.get(answer.req.socket);
    if (!connection || connection.socket.destroyed) return;
    if (!connection.answer) return this.start(connection, answer);
    this.pipelined++;
    const { pipelinedOfConnection, pipelinedOfNode } = this.limits;
    // Close the connection: a refusal could only be sent after the earlier answers, and the client could keep sending
    // until then.
    if (connection.waiting.push(answer) > pipelinedOfConnection || this.pipelined > pipelinedOfNode) {
      this.pipelined -= connection.waiting.splice(0).length;
      connection.socket.destroy();
    }
  }

  private start(connection: HttpConnection, answer: ServerResponse): void {
    connection.answer = answer;
    this.idle.delete(connection.socket);
    this.reads.note(connection.socket);
    this.answering.add(connection.socket);
    if (!this.mayKeepAlive(connection)) answer.shouldKeepAlive = false;
    const overLimit =
      connection.address === null ? this.countUntilClosed(addressOf(answer.req, this.trust), answer) : null;
    if (overLimit) answer.shouldKeepAlive = false;
    const refusal = overLimit ?? this.screen(answer.req);
    answer.on('close', () => this.finish(connection));
    if (refusal) refuseRequest(answer, refusal);
    else this.handler(answer.req, answer);
  }

  private finish(connection: HttpConnection): void {
    const { socket, waiting } = connection;
    connection.answer = null;
    connection.bytesAnswered = socket.bytesRead;
    this.answering.delete(socket);
    if (!socket.writable) return;
    const next = waiting.shift();
    if (next) {
      this.pipelined--;
      this.start(connection, next);
    } else if (this.drained) socket.destroySoon();
    else this.idle.add(socket);
  }

  private refuseUnreadable(error: Error, socket: Socket): void {
    if (socket.writable && !this.open.get(socket)?.answer?.headersSent)
      socket.write(rawAnswer(unreadableRequest(error, this.limits)));
    socket.destroy();
  }
}
