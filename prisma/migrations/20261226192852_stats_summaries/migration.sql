-- CreateTable
CREATE TABLE "SeatTally" (
    "matchId" TEXT NOT NULL,
    "seat" SMALLINT NOT NULL,
    "tally" JSONB NOT NULL,

    CONSTRAINT "SeatTally_pkey" PRIMARY KEY ("matchId","seat")
);

-- CreateTable
CREATE TABLE "StatsBlock" (
    "userId" TEXT NOT NULL,
    "level" SMALLINT NOT NULL,
    "first" BIGINT NOT NULL,
    "last" BIGINT NOT NULL,
    "firstEndedAt" TIMESTAMPTZ(3) NOT NULL,
    "lastEndedAt" TIMESTAMPTZ(3) NOT NULL,
    "merged" BOOLEAN NOT NULL DEFAULT false,
    "spans" JSONB NOT NULL,

    CONSTRAINT "StatsBlock_pkey" PRIMARY KEY ("userId","level","first")
);

-- CreateTable
CREATE TABLE "PlayerSpeed" (
    "userId" TEXT NOT NULL,
    "fromMs" INTEGER NOT NULL,

    CONSTRAINT "PlayerSpeed_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "SpeedBand" (
    "fromMs" INTEGER NOT NULL,
    "players" INTEGER NOT NULL,

    CONSTRAINT "SpeedBand_pkey" PRIMARY KEY ("fromMs")
);

-- CreateIndex
CREATE INDEX "StatsBlock_userId_merged_last_idx" ON "StatsBlock"("userId", "merged", "last");

-- A new consumer would skip the matches that are there already, and this one has to read their replays.
INSERT INTO "Checkpoint" (consumer, position) VALUES ('stats summaries', 0);
