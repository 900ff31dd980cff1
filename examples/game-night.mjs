// A host who does not play invites three, gives one a handicap, pauses and resumes.
// Then every client starts afresh, with only its token, and they play the rematch.
//
//   node examples/game-night.mjs [server]
import { Client } from 'rottesmell/client';

const server = process.argv[2] ?? 'http://localhost:3000';

async function arrive(name) {
  const client = new Client(server);
  const { user } = await client.guest(name);
  return { client, user };
}

function restart(person) {
  const { token } = person.client;
  person.client.close();
  person.client = new Client(server, { token });
}

/** Resolves at the table's next event of this name. */
function next(table, name) {
  return new Promise((resolve) => table.on('event', ({ event }) => event === name && resolve()));
}

function play(table) {
  const move = () => (table.slappable ? table.slap() : table.play());
  table.on('change', move);
  move();
}

async function report(table) {
  const { id, seats, result } = await table.ended;
  const winner = seats[result.standings[0].seat].user.displayName;
  console.log(`${winner} won: ${server}/v1/matches/${id}/replay`);
}

const host = await arrive('Grandma');
const players = await Promise.all(['Ada', 'Bo', 'Cy'].map(arrive));

// The family's rules, but quick enough for a script.
const rules = { paceMs: 0, collectMs: 0, cardLimit: 30 };
let lobby = await host.client.createLobby({ hostPlays: false, preset: 'family', rules });
for (const { client, user } of players) {
  await lobby.invite(user.id);
  const invitation = await client.nextInvitation();
  await client.accept(invitation.id);
}
await lobby.until(({ seats }) => seats.length === players.length);
await lobby.setHandicap(players[0].user.id, 300);

let watched = await lobby.start();
const dealt = next(watched, 'match.started');
const tables = await Promise.all(players.map(({ client }) => client.nextMatch()));
await Promise.all(tables.map((table) => table.ready()));
await dealt;

const paused = tables.map((table) => next(table, 'match.paused'));
await watched.pause();
await Promise.all(paused);
console.log(`Paused until ${tables[0].match.pause.resumesAt} at the latest`);
// In a pause there is nothing to play, so these wait for the change that ends it.
tables.forEach(play);
await watched.resume();
await report(watched);

[host, ...players].forEach(restart);

// The host finds the lobby again, and asks for the rematch. That invites the players.
const { items } = await host.client.get('/v1/me/lobbies');
lobby = await host.client.rematch(items[0].matchId);
const waits = [];
for (const { client } of players) {
  const invitation = await client.nextInvitation();
  const theirs = await client.accept(invitation.id);
  waits.push(theirs.nextMatch());
}

watched = await lobby.start();
for (const table of await Promise.all(waits)) {
  play(table);
  await table.ready();
}
await report(watched);

for (const { client } of [host, ...players]) client.close();
