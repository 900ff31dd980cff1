// Colyseus as a user who counts the cost would write it. Nothing is pinged, nothing ticks, and there is no
// schema state and no sign-in. Message types are numbers. A command's events leave in one broadcast, as short
// lists with no ids, times or names, and that is also its only acknowledgement.
//
// Version 0.18 asks for Node 22, but all that is used here runs on Node 20.
const { Room, Server } = require('@colyseus/core');
const { WebSocketTransport } = require('@colyseus/ws-transport');
const announce = require('./announce');
const { act, newMatch } = require('./game');

const TYPES = { play: 0, slap: 1, events: 2, late: 3, refused: 4 };
const KINDS = { 'card.played': 0, 'pile.won': 1, 'slap.wrong': 2, 'seat.left': 3, 'match.ended': 4 };

/** A `patchRate` of 0 or null would tick the room's clock 60 times a second instead. */
const NEVER_MS = 2 ** 31 - 1;

class Table extends Room {
  onCreate(options) {
    this.patchRate = NEVER_MS;
    this.match = newMatch(options);
    for (const type of ['play', 'slap']) {
      this.onMessage(TYPES[type], (client, number) => {
        const { refusal, state, events } = act(this.match, client.userData, type, number);
        if (refusal) return client.send(TYPES.refused, refusal.code);
        this.match = state;
        if (events.length === 0) return client.send(TYPES.late);
        const message = [state.seq, state.turn];
        for (const { event, data } of events) message.push(KINDS[event], data.seat, data.card ?? null);
        this.broadcast(TYPES.events, message);
      });
    }
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define('table', Table);
void server.listen(Number(process.env.PORT), process.env.HOST).then(announce);
