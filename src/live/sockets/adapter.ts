import type { IncomingMessage, Server } from 'node:http';
import type { INestApplication } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import { type ServerOptions, WebSocketServer } from 'ws';
import { COMPACT_PROTOCOL } from '../../core/wire';
import { Problem } from '../../infra';
import { Sockets } from './sockets';

/** Any other subprotocol means JSON. It is agreed to, since a client that offers some fails if it gets none. */
function handleProtocols(offered: Set<string>): string | false {
  return offered.has(COMPACT_PROTOCOL) ? COMPACT_PROTOCOL : ([...offered][0] ?? false);
}

/** Nest's adapter, with each new socket handed to `Sockets` in place of the stock bindings. */
export class SocketAdapter extends WsAdapter {
  private readonly sockets: Sockets;

  constructor(app: INestApplication) {
    super(app);
    this.sockets = app.get(Sockets);
  }

  /**
   * The stock server matches the path exactly, and drops other upgrades unanswered. Our HTTP server passes on
   * only the handshakes at the socket's path, and answers a `clientError` as problem+json.
   */
  override create(_port: number, options?: ServerOptions): WebSocketServer {
    const http = this.httpServer as Server;
    const server = new WebSocketServer({ ...options, path: undefined, noServer: true, handleProtocols });
    let closed = false;
    server.on('close', () => (closed = true));
    server.on('wsClientError', ({ message }, socket) =>
      http.emit('clientError', new Problem(400, 'invalid_request', `${message}.`), socket),
    );
    http.on('upgrade', (request, socket, head) => {
      if (closed) http.emit('clientError', Problem.unavailable('This node is shutting down.'), socket);
      else server.handleUpgrade(request, socket, head, (ws) => server.emit('connection', ws, request));
    });
    return server;
  }

  override bindClientConnect(server: WebSocketServer): void {
    server.on('connection', (ws, request: IncomingMessage) => this.sockets.accept(ws, request));
  }
}
