// A bot that enters a tournament, and plays it through.
//
//   node examples/entrant.mjs <code> [name] [server]
import { Client } from 'rottesmell/client';

const [code, name = 'Robo', server = 'http://localhost:3000'] = process.argv.slice(2);
if (!code) {
  console.error('Usage: node examples/entrant.mjs <code> [name] [server]');
  process.exit(2);
}

const client = new Client(server);
await client.guest(name);
const tournament = await client.joinTournament(code);

const standing = await tournament.play((table) =>
  table.on('change', () => (table.slappable ? table.slap() : table.play())),
);
console.log(standing ? `${name} came number ${standing.rank}` : `${name} was removed`);
client.close();
