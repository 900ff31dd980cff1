// npm run bench:sizing: the ceilings of the sizing that no other benchmark has. docs/benchmarks.md has the method.
import { setTimeout as sleep } from 'node:timers/promises';
import { read } from '../../harness/api/rest';
import { query } from '../../harness/query';
import { settingsFor } from '../../harness/servers/process';
import { startNode, stopNodes } from '../support/nodes';
import { runBenchmark } from '../support/run';
import { median } from '../support/stats';
import { Stores } from '../support/stores';

/** The queue is topped up to this many every second. */
const WAITING = 2_000;

/** Together they are less than the time to get ready, so no match ends meanwhile. */
const [WARM_UP_SECONDS, SECONDS] = [5, 10];

/** Longer than a node keeps the totals. */
const TOTALS_EVERY_MS = 2_100;

async function topUp(databaseUrl: string): Promise<void> {
  await query(
    databaseUrl,
    `WITH person AS (
       SELECT left(md5(random()::text), 30) AS id
       FROM generate_series(1, ${WAITING} - (SELECT count(*) FROM "Ticket" WHERE status = 'waiting'))
     ), users AS (
       INSERT INTO "User" (id, kind, "displayName") SELECT 'usr_' || id, 'guest', 'Player' FROM person
     ), activities AS (
       INSERT INTO "Activity" SELECT 'usr_' || id, 'ticket', 'tkt_' || id FROM person
     )
     INSERT INTO "Ticket" (id, "userId", queue, rating, "createdAt", "waitingSince", "expiresAt")
     SELECT 'tkt_' || id, 'usr_' || id, 'casual', 1500, now(), now(), now() + interval '1 minute' FROM person`,
  );
}

async function seatedASecond(databaseUrl: string): Promise<number> {
  for (let second = 0; second < WARM_UP_SECONDS + SECONDS; second++)
    await Promise.all([topUp(databaseUrl), sleep(1_000)]);
  const lately = `SELECT FROM "Match" WHERE "createdAt" > now() - interval '${SECONDS} s'`;
  const { length } = await query(databaseUrl, lately);
  if (length === 0) throw new Error('No match was seated');
  await query(databaseUrl, `UPDATE "Ticket" SET status = 'cancelled' WHERE status = 'waiting'`);
  return length / SECONDS;
}

/** The rows belong to no users, since making a million of those would take minutes. */
async function totalsMs(databaseUrl: string, url: string, playing: number): Promise<number> {
  await query(
    databaseUrl,
    `SET session_replication_role = replica; TRUNCATE "Activity";
     INSERT INTO "Activity" SELECT 'usr_' || lpad(n::text, 30, '0'), 'match', 'mat_' || lpad((n / 4)::text, 30, '0')
     FROM generate_series(1, ${playing}) n`,
  );
  await query(databaseUrl, 'VACUUM ANALYZE "Activity"');
  const times: number[] = [];
  while (times.length < 5) {
    await sleep(TOTALS_EVERY_MS);
    const sentAt = performance.now();
    const totals = JSON.parse(await read('GET', `${url}/v1/stats`)) as { playing: number };
    times.push(performance.now() - sentAt);
    if (totals.playing !== playing) throw new Error(`${totals.playing} were counted, of ${playing}`);
  }
  return median(times);
}

runBenchmark(async () => {
  const { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl } = (await new Stores().open('original')).env;
  const settings = settingsFor({ databaseUrl, redisUrl });
  try {
    const { url } = await startNode(settings);
    for (const playing of [100_000, 1_000_000]) {
      const ms = await totalsMs(databaseUrl, url, playing);
      console.log(`GET /v1/stats with ${playing.toLocaleString('en')} playing: ${ms.toFixed(0)} ms`);
    }
    await query(databaseUrl, 'TRUNCATE "Activity"');
    console.log(`Matches seated from a queue: ${(await seatedASecond(databaseUrl)).toFixed(0)} a second`);
  } finally {
    await stopNodes();
  }
  return 0;
}, 5);
