-- AlterTable
ALTER TABLE "Match" ADD COLUMN     "formatVersion" SMALLINT NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "Checkpoint" (
    "consumer" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "retryAt" TIMESTAMPTZ(3),

    CONSTRAINT "Checkpoint_pkey" PRIMARY KEY ("consumer")
);

-- CreateTable
CREATE TABLE "SetAsideFact" (
    "consumer" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SetAsideFact_pkey" PRIMARY KEY ("consumer","position")
);
