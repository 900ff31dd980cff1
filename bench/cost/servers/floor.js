// The floor: `ws` and nothing else. It parses JSON, checks the command, serializes each event once
// for all readers and acknowledges. It has no sign-in, no pings and no way to resume.
const { createServer } = require('node:http');
const { json } = require('node:stream/consumers');
const { WebSocketServer } = require('ws');
const announce = require('./announce');
const { act, newMatch } = require('./game');

const tables = new Map();

const server = createServer(async (request, response) => {
  const state = newMatch(await json(request));
  tables.set(state.setup.id, { state, readers: new Set() });
  response.end(JSON.stringify({ id: state.setup.id }));
});

new WebSocketServer({ server, maxPayload: 4096 }).on('connection', (ws, request) => {
  const [, matchId, place] = request.url.split('/');
  const table = tables.get(matchId);
  const seat = Number(place);
  table.readers.add(ws);
  ws.on('error', () => undefined);
  ws.on('close', () => table.readers.delete(ws));
  ws.on('message', (bytes) => {
    const { event, id, data } = JSON.parse(bytes);
    const { refusal, state, events, ack } = act(table.state, seat, event, data?.number);
    if (refusal) return ws.send(JSON.stringify({ event: 'error', id, data: refusal }));
    table.state = state;
    for (const shown of events) {
      const frame = Buffer.from(JSON.stringify(shown));
      for (const reader of table.readers) reader.send(frame, { binary: false });
    }
    ws.send(JSON.stringify({ event: 'ack', id, data: ack }));
  });
});

server.listen(Number(process.env.PORT), process.env.HOST, announce);
