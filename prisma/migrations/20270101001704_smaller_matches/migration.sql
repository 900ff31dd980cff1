-- Setups, summaries and tallies become bytes that SQL cannot look into, so what queries read gets a column.
ALTER TABLE "Match" ADD COLUMN "tournamentId" TEXT, ADD COLUMN "places" SMALLINT[];

CREATE FUNCTION _places_in(summary jsonb) RETURNS smallint[] LANGUAGE sql AS $$
  SELECT array_agg(place ORDER BY seat)
  FROM jsonb_to_recordset(summary #> '{result,standings}') AS standing(seat int, place smallint)
$$;

DROP INDEX "Match_listed_archiveNumber_createdAt_id_idx";

-- A change of type rewrites the table once for all four columns, and leaves no dead rows as an UPDATE would.
ALTER TABLE "Match"
  ALTER COLUMN "tournamentId" TYPE TEXT USING "setup" ->> 'tournamentId',
  ALTER COLUMN "places" TYPE SMALLINT[] USING _places_in("summary"),
  ALTER COLUMN "setup" TYPE BYTEA USING convert_to("setup"::text, 'UTF8'),
  ALTER COLUMN "summary" TYPE BYTEA USING convert_to("summary"::text, 'UTF8');

DROP FUNCTION _places_in;

CREATE INDEX "Match_listed_archiveNumber_createdAt_idx" ON "Match"("listed", "archiveNumber", "createdAt");

ALTER TABLE "SeatTally" ALTER COLUMN "tally" TYPE BYTEA USING convert_to("tally"::text, 'UTF8');

-- SQL cannot deflate, so the nodes do that afterwards.
INSERT INTO "Work" (name, subject, owner, "dueAt")
SELECT 'pack older matches', '', 'migration', now() WHERE EXISTS (SELECT FROM "Match");

-- HeadToHead keeps only the records that differ from the public ones.
CREATE TABLE _own_records AS SELECT * FROM "HeadToHead" EXCEPT SELECT * FROM "PublicHeadToHead";
TRUNCATE "HeadToHead";
INSERT INTO "HeadToHead" SELECT * FROM _own_records;
DROP TABLE _own_records;

-- Removing a guest looks these rows up by user.
ALTER TABLE "PrunedLoss" DROP CONSTRAINT "PrunedLoss_pkey",
ADD CONSTRAINT "PrunedLoss_pkey" PRIMARY KEY ("userId", "matchId");

ANALYZE "Match", "SeatTally", "HeadToHead";
