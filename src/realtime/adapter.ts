import type { IncomingMessage } from 'node:http';
import type { INestApplication } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import type { WebSocketServer } from 'ws';
import { Sockets } from './sockets';

/** Nest's adapter, with each new socket handed to `Sockets` in place of the stock bindings. */
export class SocketAdapter extends WsAdapter {
  private readonly sockets: Sockets;

  constructor(app: INestApplication) {
    super(app);
    this.sockets = app.get(Sockets);
  }

  override bindClientConnect(server: WebSocketServer): void {
    server.on('connection', (ws, request: IncomingMessage) => this.sockets.accept(ws, request));
  }

  /** The stock handler logs every client's malformed frame as an error of the server. */
  override bindErrorHandler(server: WebSocketServer): WebSocketServer {
    return server.on('error', (error) => this.logger.error(error));
  }
}
