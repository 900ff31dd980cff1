import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { eventually } from '../../../harness/eventually';
import { startNode } from '../../../harness/servers/app';
import { releaseFile, releases } from '../../../harness/servers/releases';
import type { MatchSetup } from '../../../src/core/engine';
import type { Match } from '../../../src/core/wire';
import { PACK_OLDER_MATCHES } from '../../../src/features/history/repacker';
import { wholeRecords } from '../../../src/features/stats';
import { Database, migrate, sql } from '../../../src/infra';
import { isDeflated, unpackJson } from '../../../src/live/archive/packed-json';
import { emptyDatabase, query } from '../../support/sql';

it.each(releases())("converts and packs release %s's matches, and changes no value", async (version) => {
  const databaseUrl = await emptyDatabase();
  await query(databaseUrl, readFileSync(releaseFile(version, 'database.sql'), 'utf8'));
  // More than one step of packing.
  await query(
    databaseUrl,
    `INSERT INTO "Match" (id, listed, rated, "fixedDeal", setup, summary, "createdAt", "endedAt")
     SELECT id || n, false, rated, "fixedDeal", setup || '{"tournamentId": "tou_1"}', summary, "createdAt", "endedAt"
     FROM (SELECT * FROM "Match" WHERE summary IS NOT NULL LIMIT 1) model, generate_series(1, 450) n`,
  );
  const matches = await query<{ id: string; setup: MatchSetup; summary: Match | null }>(
    databaseUrl,
    'SELECT id, setup, summary FROM "Match" WHERE summary IS NOT NULL ORDER BY id',
  );
  const records = await query(databaseUrl, 'SELECT * FROM "HeadToHead" ORDER BY 1, 2');
  const tallies =
    version === '0.1.0' ? [] : await query(databaseUrl, 'SELECT * FROM "SeatTally" ORDER BY 1, 2');

  await migrate(databaseUrl);
  const redisUrl = process.env.TEST_REDIS_URL!;
  const node = await startNode({ databaseUrl, redisUrl, redisPrefix: randomUUID() });
  try {
    const database = node.app.get(Database);
    await eventually(
      async () => expect(await database.work.count({ where: { name: PACK_OLDER_MATCHES } })).toBe(0),
      60_000,
    );
    const ids = matches.map(({ id }) => id);
    const rows = await database.match.findMany({ where: { id: { in: ids } }, orderBy: { id: 'asc' } });
    expect(rows.filter(({ setup, summary }) => !isDeflated(setup) || !isDeflated(summary!))).toEqual([]);
    expect(
      rows.map(({ id, setup, summary }) => ({ id, setup: unpackJson(setup), summary: unpackJson(summary!) })),
    ).toEqual(matches);
    for (const [index, { setup, summary }] of matches.entries()) {
      const { places, tournamentId } = rows[index]!;
      expect(tournamentId).toBe(setup.tournamentId ?? null);
      expect(places).toHaveLength(summary!.result!.standings.length);
      for (const { seat, place } of summary!.result!.standings) expect(places[seat]).toBe(place);
    }
    const packed = await database.seatTally.findMany();
    expect(packed.filter(({ tally }) => !isDeflated(tally))).toEqual([]);
    expect(packed.map((row) => ({ ...row, tally: unpackJson(row.tally) }))).toEqual(
      expect.arrayContaining(tallies),
    );
    expect(await database.query(sql`SELECT * FROM ${wholeRecords(sql`true`)} r ORDER BY 1, 2`)).toEqual(
      records,
    );
  } finally {
    await node.close();
  }
});
