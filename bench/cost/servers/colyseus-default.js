// Colyseus with its default settings and its default transport: one room a table, seats reserved by its
// matchmaker, a request and its response for each command, and `broadcast` for each event (MessagePack,
// encoded once). It has no schema state to sync and no sign-in. By default it pings every socket each
// 3 s, and ticks each room's clock every 50 ms.
//
// Version 0.18 asks for Node 22, but all that is used here runs on Node 20.
const { Room, Server } = require('@colyseus/core');
const { WebSocketTransport } = require('@colyseus/ws-transport');
const announce = require('./announce');
const { act, newMatch } = require('./game');

class Table extends Room {
  onCreate(options) {
    this.match = newMatch(options);
    for (const type of ['play', 'slap']) {
      this.onMessage(type, (client, data, context) => {
        const { refusal, state, events, ack } = act(this.match, client.userData, type, data?.number);
        if (refusal) return context.reject(refusal);
        this.match = state;
        for (const shown of events) this.broadcast(shown.event, shown.data);
        return ack;
      });
    }
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define('table', Table);
void server.listen(Number(process.env.PORT), process.env.HOST).then(announce);
