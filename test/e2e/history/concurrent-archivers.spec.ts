import { newAdmin } from '../../../harness/api/admin';
import { ok } from '../../../harness/api/api';
import { startMatch } from '../../../harness/api/lobby';
import { eventually } from '../../../harness/eventually';
import {
  archived,
  finishedInOrder,
  insertMatch,
  newUsers,
  summarised,
} from '../../../harness/matches/archive';
import { useNode } from '../../../harness/servers/app';
import type { User } from '../../../src/core/wire';
import { archive, nextOfTheirPlayers, prepareForArchive } from '../../../src/features/history/archive';
import { RatingCorrections } from '../../../src/features/stats';
import { Database, outsideTransaction, type Transaction } from '../../../src/infra';
import { moveInBands } from '../../../src/features/ratings';
import { LogStore } from '../../../src/live/log/log-store';
import { query } from '../../support/sql';

const node = useNode();
const database = () => node.app.get(Database);
const run = (text: string) => query(node.stores.databaseUrl, text);

async function seated(users: User[], at?: number) {
  const table = finishedInOrder(users, { queue: 'duel', at });
  await insertMatch(database(), table.setup);
  return prepareForArchive(table);
}

it('skips no match in the feed and misrates nobody, under six archivers, voids, deletions and new seasons', async () => {
  const admin = await newAdmin(node);
  ok(await admin.post('/v1/admin/seasons', { name: 'First' }));
  const leavers = [await node.api.guest(), await node.api.guest(), await node.api.guest()];
  const [steady, voided] = [await newUsers(node, 60), await newUsers(node, 6)];
  const users = [...steady, ...voided, ...leavers.map(({ user }) => user)];
  const pairOf = (n: number) => [users[(n * 7) % 69]!, users[(n * 7 + 1 + (n % 61)) % 69]!];
  const [stored, seen] = [[] as string[], [] as string[]];
  const toVoid: string[] = [];

  const archiver = async (number: number) => {
    for (let round = 0; round < 12; round++) {
      const pairs = [0, 1, 2, 3].map((n) => pairOf((round * 6 + number) * 4 + n));
      const batch = await Promise.all(pairs.map((pair) => seated(pair)));
      await database().transaction((tx) => archive(tx, batch));
      stored.push(...batch.map(({ id }) => id));
      const ofVoided = batch.filter((_, n) => pairs[n]!.some((user) => voided.includes(user)));
      toVoid.push(...ofVoided.map(({ id }) => id));
      if (number === 0 && round % 4 === 3) ok(await admin.post('/v1/admin/seasons', { name: `S${round}` }));
      if (number === 1 && round % 4 === 1) ok(await leavers.pop()!.delete('/v1/me', {}));
      const id = number > 3 && toVoid.pop();
      if (id) await database().transaction((tx) => node.app.get(RatingCorrections).voidMatch(tx, id));
    }
  };
  let archiving = true;
  const reader = async () => {
    for (let [cursor, more] = ['', true]; more;) {
      const wasArchiving = archiving;
      const page = ok(await node.api.get(`/v1/matches?status=ended&limit=20${cursor}`));
      seen.push(...page.items.map(({ id }: { id: string }) => id));
      [cursor, more] = [`&cursor=${page.nextCursor}`, wasArchiving || page.hasMore];
    }
  };
  await Promise.all([
    reader(),
    Promise.all([0, 1, 2, 3, 4, 5].map(archiver)).finally(() => (archiving = false)),
  ]);
  await summarised(node);

  expect(stored).toHaveLength(288);
  expect(seen.toSorted()).toEqual(stored.toSorted());
  const facts = await run(`SELECT data ->> 'matchId' AS id, position::int FROM "Fact" ORDER BY 2`);
  expect(facts).toEqual(seen.map((id, index) => ({ id, position: index + 1 })));
  expect(await run('SELECT id, "archiveNumber"::int AS position FROM "Match" ORDER BY 2')).toEqual(facts);

  const chains = await run(`
    SELECT bool_and("ratingBefore" = previous) AS unbroken FROM (
      SELECT *, lag("ratingAfter", 1, 1500) OVER (PARTITION BY "userId" ORDER BY "archiveNumber") AS previous
      FROM "MatchSeat") seat
    GROUP BY "userId" HAVING NOT bool_or(voided)`);
  expect(chains.length).toBeGreaterThan(30);
  expect(chains.filter(({ unbroken }) => !unbroken)).toEqual([]);
  expect(
    await run(`SELECT queue, floor, sum(players)::int AS players FROM "RatingBand"
      WHERE width = 1 AND queue NOT LIKE '%:settled' GROUP BY 1, 2 HAVING sum(players) <> 0 ORDER BY 1, 2`),
  ).toEqual(
    await run(`SELECT concat_ws('@', queue, nullif(season, '')) AS queue, value AS floor, count(*)::int AS players
      FROM "Rating" WHERE listed GROUP BY 1, 2 ORDER BY 1, 2`),
  );
  const { items } = ok(await node.api.get('/v1/leaderboards/duel?limit=100')) as {
    items: { rank: number }[];
  };
  expect(items[0]?.rank).toBe(1);
  expect(items.filter(({ rank }, index) => rank !== index + 1 && rank !== items[index - 1]?.rank)).toEqual(
    [],
  );
}, 120_000);

it('lets two open transactions change the same rating band', async () => {
  const move = (tx: Transaction) =>
    tx.query(moveInBands([{ queue: 'other', season: '', value: 1500, settled: false, players: 1 }]));
  await database().transaction(async (tx) => {
    await move(tx);
    await outsideTransaction(() => database().transaction(move));
  });
  expect(await run(`SELECT sum(players)::int FROM "RatingBand" WHERE queue = 'other' AND width = 1`)).toEqual(
    [{ sum: 2 }],
  );
});

it('stores nothing if a statement that travels with the commit fails', async () => {
  const match = await seated(await newUsers(node, 2));
  await run(`ALTER TABLE "Fact" ADD CONSTRAINT refused CHECK (data ->> 'matchId' <> '${match.id}')`);
  await expect(database().transaction((tx) => archive(tx, [match]))).rejects.toThrow('refused');
  await run('ALTER TABLE "Fact" DROP CONSTRAINT refused');
  expect(await database().replay.count({ where: { matchId: match.id } })).toBe(0);
});

it("lets no match go ahead of an earlier one of its players'", async () => {
  const [ada, bo, cy, ...others] = await newUsers(node, 5);
  const now = Date.now();
  const matches = [
    await seated([ada, bo], now - 2),
    await seated([cy, bo], now - 1),
    await seated(others, now),
  ];
  const ids = matches.map(({ id }) => id);
  expect((await nextOfTheirPlayers(database(), ids)).toSorted()).toEqual([ids[0], ids[2]].toSorted());
});

it('archives a match that has just ended ahead of a backlog', async () => {
  const players = [await node.api.guest(), await node.api.guest()];
  const { id } = await startMatch(players);
  for (const player of players) ok(await player.post(`/v1/matches/${id}/ready`));
  const logs = node.app.get(LogStore);
  const users = await newUsers(node, 2);
  const backlog = Array.from({ length: 320 }, () => finishedInOrder(users));
  // The counter's lock holds the archiver at its first batch.
  await database().transaction(async (tx) => {
    await tx.archiveCounter.updateMany({ data: { id: 1 } });
    await outsideTransaction(async () => {
      for (const { setup, events } of backlog) {
        await insertMatch(database(), setup);
        await logs.createEnded(setup, events);
      }
      ok(await players[0]!.post(`/v1/matches/${id}/resign`));
    });
  });
  await archived(node, id);
  await eventually(async () => expect(await logs.backlog()).toBe(0));
  const { archiveNumber } = await database().match.findUniqueOrThrow({ where: { id } });
  expect(await database().match.count({ where: { archiveNumber: { gt: archiveNumber! } } })).toBeGreaterThan(
    160,
  );
});
