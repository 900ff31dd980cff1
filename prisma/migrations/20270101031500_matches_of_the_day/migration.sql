ALTER TABLE "ArchiveCounter"
  ADD COLUMN "lastDay" TIMESTAMPTZ(3) NOT NULL DEFAULT '1970-01-01 00:00:00+00',
  ADD COLUMN "onLastDay" INTEGER NOT NULL DEFAULT 0;

UPDATE "ArchiveCounter" SET "lastDay" = today,
  "onLastDay" = (SELECT count(*) FROM "Match" WHERE "endedAt" >= today)
    + (SELECT coalesce(sum(pruned."onLastDay"), 0) FROM "Pruning" pruned WHERE pruned."lastDay" >= today)
FROM date_trunc('day', now(), 'UTC') today;

ALTER TABLE "Pruning" DROP COLUMN "lastDay", DROP COLUMN "onLastDay";
