// A Swiss between four bots of different speeds, with the leader after each round and the final standings.
//
//   node examples/contest.mjs [server]
import { Client } from 'rottesmell/client';

const server = process.argv[2] ?? 'http://localhost:3000';
const REACTIONS_MS = { Flash: 0, Swift: 60, Steady: 120, Sleepy: 180 };

function sit(table, reactionMs) {
  let timer;
  table.on('change', () => {
    clearTimeout(timer);
    if (table.slappable) timer = setTimeout(() => table.slap(), reactionMs);
    else table.play();
  });
}

const organiser = new Client(server);
await organiser.guest('Organiser');
const contest = await organiser.createTournament({
  name: 'Bot contest',
  format: 'swiss',
  rounds: 3,
  breakMs: 0,
  rules: { paceMs: 0, collectMs: 0, cardLimit: 40 },
});

const bots = Object.entries(REACTIONS_MS).map(async ([name, reactionMs]) => {
  const client = new Client(server);
  await client.guest(name);
  const tournament = await client.joinTournament(contest.state.code);
  await tournament.play((table) => sit(table, reactionMs));
  client.close();
});
await contest.until(({ playerCount }) => playerCount === bots.length);
await contest.start();

let shownRound = 1;
const { standings } = await contest.watch(({ tournament, standings: [leader] }) => {
  if (tournament.round > shownRound)
    console.log(`${leader.user.displayName} leads into round ${tournament.round}`);
  shownRound = tournament.round;
});
for (const { rank, user, points } of standings) console.log(`${rank}. ${user.displayName}: ${points}`);
console.log(`${server}/v1/tournaments/${contest.state.code}/chart.svg`);

await Promise.all(bots);
organiser.close();
