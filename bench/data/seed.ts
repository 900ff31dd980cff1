import { escapeLiteral } from 'pg';
import { insertMatch } from '../../harness/matches/archive';
import { playBotMatch } from '../../harness/matches/simulation';
import { archive, prepareForArchive } from '../../src/features/history/archive';
import { addBlocks } from '../../src/features/stats/periods/blocks';
import { Database } from '../../src/infra/postgres/database';
import { unpackJson } from '../../src/live/archive/packed-json';
import { summaryColumn } from '../../src/live/archive/rows';
import { recast } from './bot-matches';
import type { Site } from './site';

export const MATCHES_A_PLAYER = 10;

/** This player sits at every tenth match, so a history grows with the database. */
export const REGULAR = 'player0';

/**
 * Archiving each match for real would take minutes. So one duel is archived, and SQL copies its rows with other
 * players, times, results and ratings. The copies of its replay are cut short; no timed query reads them.
 * With `allByRegular`, that player sits at every match, each against a new opponent.
 */
export async function seed(
  { server, sql }: Site,
  matches: number,
  { allByRegular = false } = {},
): Promise<void> {
  const players = allByRegular ? matches + 1 : matches / MATCHES_A_PLAYER;
  await sql.query(`
    INSERT INTO "User" (id, kind, username, "usernameKey", "displayName")
    SELECT 'usr_' || n, 'registered', 'player' || n, 'player' || n, 'Player ' || n FROM generate_series(0, ${players - 1}) n`);
  const model = recast(playBotMatch({ seats: ['medium', 'medium'] }), 0);
  const prepared = await prepareForArchive(model);
  await server.app.get(Database).transaction(async (tx) => {
    await insertMatch(tx, model.setup);
    await archive(tx, [prepared]);
  });

  const summary = JSON.stringify(unpackJson(summaryColumn(prepared.scorecard.state)));
  await sql.query(`
    SET session_replication_role = replica;
    SELECT setseed(0.52);
    CREATE TEMP TABLE plan AS
      SELECT n, 'mat_' || left(md5(n::text), 30) AS id, timestamptz '2026-01-02' + n * interval '1 minute' AS at,
        CASE WHEN ${allByRegular} OR n % 10 = 0 THEN 0 ELSE 1 + floor(random() * ${players / 2 - 1})::int END AS home,
        ${allByRegular ? 'n' : `${players / 2} + floor(random() * ${players / 2})::int`} AS away,
        floor(random() * 2)::int AS winner, random() < 0.9 AS listed
      FROM generate_series(2, ${matches}) n;

    INSERT INTO "Match" (id, listed, queue, rated, "fixedDeal", setup, "createdAt", "endedAt", summary, places, "archiveNumber")
      SELECT plan.id, plan.listed, queue, rated, "fixedDeal", setup, at, at, convert_to(replace(${escapeLiteral(summary)}, '${model.setup.id}', plan.id), 'UTF8'), places, n
      FROM plan, "Match";
    INSERT INTO "MatchSeat"
      ("matchId", seat, "userId", "archiveNumber", "endedAt", listed, queue, result, "ratingBefore", "ratingAfter")
      SELECT id, seat, 'usr_' || CASE seat WHEN 0 THEN home ELSE away END, n, at, listed, 'duel',
        (CASE seat WHEN winner THEN 'won' ELSE 'lost' END)::"SeatResult", 1500, 1510
      FROM plan, generate_series(0, 1) seat ORDER BY n;
    INSERT INTO "Replay" SELECT id, "formatVersion", substr(log, 1, 100) FROM plan, "Replay";
    UPDATE "ArchiveCounter" SET last = ${matches};
    UPDATE "Checkpoint" SET position = ${matches};
    UPDATE "Fact" SET position = ${matches} WHERE name = 'match.archived';

    INSERT INTO "SeatTally" SELECT id, seat, tally FROM plan, "SeatTally";
    INSERT INTO "SpeedBand" SELECT ms, 1 FROM generate_series(100, 990, 10) ms ON CONFLICT DO NOTHING;
    INSERT INTO "PlayerStats" SELECT id, career FROM "User", "PlayerStats" WHERE "userId" = 'usr_0' ON CONFLICT DO NOTHING;
    INSERT INTO "PublicHeadToHead"
      SELECT a."userId", b."userId", count(*), count(*) FILTER (WHERE a.result = 'won'), count(*) FILTER (WHERE a.result = 'lost')
      FROM "MatchSeat" a JOIN "MatchSeat" b ON a."matchId" = b."matchId" AND a.seat <> b.seat GROUP BY 1, 2
      ON CONFLICT DO NOTHING;
    INSERT INTO "HeadToHead" SELECT * FROM "PublicHeadToHead" WHERE random() < 0.1 ON CONFLICT DO NOTHING;
    TRUNCATE "Rating", "RatingBand";
    INSERT INTO "Rating" ("userId", queue, mu, sigma, value, matches, listed, recent, settled)
      SELECT id, queue, 25 + (value - 1500) / 30.0, 5, value, 20, true, NULL, true
      FROM (SELECT id, queue, 900 + round((random() + random() + random()) * 400) AS value
        FROM "User", unnest('{duel,table}'::text[]) queue) drawn;
    INSERT INTO "RatingBand"
      SELECT queue || suffix, width, value / width * width, count(*)
      FROM "Rating", unnest('{1,100}'::int[]) width, unnest('{"",:settled}'::text[]) suffix GROUP BY 1, 2, 3;
    RESET session_replication_role`);
  await sql.query('ANALYZE');
  await addBlocks(server.app.get(Database), 'usr_0', BigInt(matches));
  await sql.query('VACUUM ANALYZE');
}
