// A whole bot: it plays one fast match against a house bot.
//
//   node examples/bot.mjs [server]
import { Client } from 'rottesmell/client';

const client = new Client(process.argv[2] ?? 'http://localhost:3000');
await client.guest('Robo');

const rules = { paceMs: 0, collectMs: 0, timeLimitMs: 15_000 };
const lobby = await client.createLobby({ rules });
await lobby.addBot('hard');

const table = await lobby.start();
table.on('change', () => {
  if (table.slappable) table.slap();
  else if (table.myTurn) table.play();
});
await table.ready();

const { result } = await table.ended;
const { place, cardCount } = result.standings.find(({ seat }) => seat === table.seat);
console.log(`Place ${place} with ${cardCount} cards: ${client.url}/v1/matches/${table.matchId}/replay`);
client.close();
