// boardgame.io with its in-memory store and Socket.IO over WebSocket. It checks each move's credentials and
// keeps a log. It has no messages, only state: a player's view is the last move's events, which reach it
// with the framework's own `ctx` and log entry, serialized for each seat. That update is also the only
// acknowledgement. To spare it work, undo is off and the engine reads the plain state, not Immer's draft.
const { ActivePlayers, INVALID_MOVE } = require('boardgame.io/core');
const { Origins, Server } = require('boardgame.io/server');
const { original } = require('immer');
const announce = require('./announce');
const { act, newMatch } = require('./game');

const moveOf = (type) => ({
  client: false,
  move: ({ G, playerID }, number) => {
    const { refusal, state, events } = act(original(G).state, Number(playerID), type, number);
    return refusal ? INVALID_MOVE : { state, events };
  },
});

const game = {
  name: 'table',
  disableUndo: true,
  setup: (_context, options) => ({ state: newMatch(options), events: [] }),
  playerView: ({ G }) => ({ events: G.events }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { play: moveOf('play'), slap: moveOf('slap') },
};

// `port` goes to `listen` as it is, which is the only way to name a host.
const port = { port: Number(process.env.PORT), host: process.env.HOST };
void Server({ games: [game], origins: [Origins.LOCALHOST] })
  .run({ port })
  .then(announce);
