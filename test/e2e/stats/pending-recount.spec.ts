import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { eventually } from '../../../harness/eventually';
import { startNode } from '../../../harness/servers/app';
import { releaseFile } from '../../../harness/servers/releases';
import { rebuildStats, wholeRecords } from '../../../src/features/stats';
import { Database, sql } from '../../../src/infra';
import { migrate } from '../../../src/infra/postgres/migrate';
import { emptyDatabase, query } from '../../support/sql';

it('finishes the recounts that release 0.2.0 left pending, as a rebuild would', async () => {
  const databaseUrl = await emptyDatabase();
  await query(databaseUrl, readFileSync(releaseFile('0.2.0', 'database.sql'), 'utf8'));
  // What its void wrote, for the rated duel and for one lobby match.
  await query(
    databaseUrl,
    `WITH voided AS (UPDATE "MatchSeat" SET voided = true WHERE "archiveNumber" IN (2, 3) RETURNING "userId")
     INSERT INTO "PendingRecount" SELECT DISTINCT "userId" FROM voided`,
  );
  const careersBefore = await query(databaseUrl, 'SELECT FROM "PlayerStats"');
  await migrate(databaseUrl);
  const node = await startNode({
    databaseUrl,
    redisUrl: process.env.TEST_REDIS_URL!,
    redisPrefix: randomUUID(),
  });
  try {
    const database = node.app.get(Database);
    const orderBy = [{ userId: 'asc' as const }, { opponentId: 'asc' as const }];
    const stored = () =>
      Promise.all([
        database.playerStats.findMany({ orderBy: { userId: 'asc' } }),
        database.query(sql`SELECT * FROM ${wholeRecords(sql`true`)} r ORDER BY 1, 2`),
        database.publicHeadToHead.findMany({ orderBy }),
      ]);
    await eventually(async () =>
      expect(await database.work.count({ where: { name: 'sum career' } })).toBe(0),
    );
    const migrated = await stored();
    expect(migrated.map(({ length }) => length)).toEqual([careersBefore.length - 3, 2, 2]);
    await rebuildStats(database, () => undefined);
    // Only a rebuild reads the replays, so only it knows what was spotted in an earlier release's matches.
    const withoutSpotting = (rows: unknown) =>
      JSON.stringify(rows, (key, value: unknown) => (key === 'spotting' ? undefined : value), 1);
    expect(withoutSpotting(await stored())).toEqual(withoutSpotting(migrated));
  } finally {
    await node.close();
  }
});
