import { Client } from 'pg';
import { store } from '../../harness/matches/archive';
import { consumed } from '../../harness/matches/pruning';
import { playBotMatch } from '../../harness/matches/simulation';
import { startNode, type Stores } from '../../harness/servers/app';
import { BLOCK_SIZE } from '../../src/features/stats/periods/blocks';
import { Database, newCheckedId } from '../../src/infra';
import { migrate } from '../../src/infra/postgres/migrate';
import { benchUser, recast } from '../data/bot-matches';

const PLAYERS = 1_000;

/** A row of `table` with some columns changed, so that this file need not know the others. */
function copies(table: string, changes: string, from: string): string {
  return `INSERT INTO "${table}" SELECT copy.* FROM ${from}, jsonb_populate_record(model, jsonb_build_object(${changes})) copy`;
}

/** Archives a few whole duels, and copies the first in SQL: one a minute from two years ago, among 1,000 players. */
export async function seed(stores: Stores, matches: number): Promise<void> {
  await migrate(stores.databaseUrl);
  const node = await startNode(stores);
  const data = Array.from({ length: PLAYERS + 2 }, (_, index) => benchUser(index));
  await node.app.get(Database).user.createMany({ data });
  const played = playBotMatch({ seats: ['medium', 'medium'] });
  // As many as it takes to get a block to copy.
  const [modelId] = await store(
    node,
    Array.from({ length: BLOCK_SIZE }, () => recast(played, PLAYERS)),
  );
  await consumed(node).finally(() => node.close());

  const sql = new Client({ connectionString: stores.databaseUrl });
  await sql.connect();
  await sql.query(
    `CREATE TEMP TABLE plan AS SELECT id, n + ${BLOCK_SIZE} AS n, now() - interval '2 years' + n * interval '1 minute' AS at,
      ARRAY[abs(hashint8(n)) % ${PLAYERS / 2}, ${PLAYERS / 2} + abs(hashint8(-n - 7)) % ${PLAYERS / 2}] AS players
    FROM unnest($1::text[]) WITH ORDINALITY AS given(id, n)`,
    [Array.from({ length: matches }, () => newCheckedId('mat'))],
  );
  const ofModel = (table: string, key = 'matchId'): string =>
    `plan JOIN "${table}" model ON model."${key}" = '${modelId}'`;
  const last = matches + BLOCK_SIZE;
  await sql.query(`
    SET session_replication_role = replica;
    ${copies('Match', `'id', plan.id, 'createdAt', at, 'endedAt', at, 'archiveNumber', n`, ofModel('Match', 'id'))};
    ${copies('MatchSeat', `'matchId', id, 'userId', 'usr_' || players[model.seat + 1], 'endedAt', at, 'archiveNumber', n`, ofModel('MatchSeat'))};
    ${copies('SeatTally', `'matchId', id`, ofModel('SeatTally'))};
    ${copies('Replay', `'matchId', id`, ofModel('Replay'))};
    ${copies(
      'StatsBlock',
      `'userId', b."userId", 'first', b.first, 'last', b.last, 'firstEndedAt', b."from", 'lastEndedAt', b."to"`,
      `(SELECT "userId", min(n) AS first, max(n) AS last, min(at) AS "from", max(at) AS "to" FROM (
          SELECT 'usr_' || player AS "userId", n, at, (row_number() OVER (PARTITION BY player ORDER BY n) - 1) / ${BLOCK_SIZE} AS block
          FROM plan, unnest(players) player
        ) seat GROUP BY "userId", block HAVING count(*) = ${BLOCK_SIZE}
      ) b JOIN "StatsBlock" model ON model."userId" = 'usr_${PLAYERS}'`,
    )};
    UPDATE "ArchiveCounter" SET last = ${last};
    UPDATE "Checkpoint" SET position = ${last} WHERE position = ${BLOCK_SIZE};
    UPDATE "Fact" SET position = ${last} WHERE name = 'match.archived' AND position = ${BLOCK_SIZE};
    UPDATE "Match" SET "endedAt" = now() WHERE "archiveNumber" <= ${BLOCK_SIZE}`);
  await sql.query('VACUUM ANALYZE');
  await sql.end();
}
