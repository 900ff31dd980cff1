-- CreateEnum
CREATE TYPE "SeatResult" AS ENUM ('won', 'drawn', 'lost');

-- AlterTable
ALTER TABLE "Match" ADD COLUMN     "archiveNumber" BIGINT;

-- AlterTable
ALTER TABLE "MatchSeat" ADD COLUMN     "archiveNumber" BIGINT,
ADD COLUMN     "endedAt" TIMESTAMPTZ(3),
ADD COLUMN     "listed" BOOLEAN,
ADD COLUMN     "queue" TEXT,
ADD COLUMN     "result" "SeatResult";

-- CreateTable
CREATE TABLE "ArchiveCounter" (
    "id" INTEGER NOT NULL,
    "last" BIGINT NOT NULL,

    CONSTRAINT "ArchiveCounter_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PlayerStats" (
    "userId" TEXT NOT NULL,
    "career" JSONB NOT NULL,

    CONSTRAINT "PlayerStats_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "HeadToHead" (
    "userId" TEXT NOT NULL,
    "opponentId" TEXT NOT NULL,
    "matches" INTEGER NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,

    CONSTRAINT "HeadToHead_pkey" PRIMARY KEY ("userId","opponentId")
);

-- CreateTable
CREATE TABLE "Rating" (
    "userId" TEXT NOT NULL,
    "queue" TEXT NOT NULL,
    "mu" DOUBLE PRECISION NOT NULL,
    "sigma" DOUBLE PRECISION NOT NULL,
    "value" INTEGER NOT NULL,
    "matches" INTEGER NOT NULL,
    "listed" BOOLEAN NOT NULL,

    CONSTRAINT "Rating_pkey" PRIMARY KEY ("userId","queue")
);

-- CreateTable
CREATE TABLE "RatingBand" (
    "queue" TEXT NOT NULL,
    "width" INTEGER NOT NULL,
    "floor" INTEGER NOT NULL,
    "players" INTEGER NOT NULL,

    CONSTRAINT "RatingBand_pkey" PRIMARY KEY ("queue","width","floor")
);

-- CreateIndex
CREATE INDEX "HeadToHead_userId_matches_opponentId_idx" ON "HeadToHead"("userId", "matches", "opponentId");

-- CreateIndex
CREATE INDEX "Rating_queue_listed_value_userId_idx" ON "Rating"("queue", "listed", "value", "userId");

-- CreateIndex
CREATE INDEX "Match_listed_archiveNumber_createdAt_id_idx" ON "Match"("listed", "archiveNumber", "createdAt", "id");

-- CreateIndex
CREATE INDEX "MatchSeat_userId_endedAt_archiveNumber_idx" ON "MatchSeat"("userId", "endedAt", "archiveNumber");

-- CreateIndex
CREATE INDEX "MatchSeat_userId_archiveNumber_idx" ON "MatchSeat"("userId", "archiveNumber");

-- CreateIndex
CREATE INDEX "MatchSeat_userId_queue_archiveNumber_idx" ON "MatchSeat"("userId", "queue", "archiveNumber");

-- AddForeignKey
ALTER TABLE "PlayerStats" ADD CONSTRAINT "PlayerStats_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HeadToHead" ADD CONSTRAINT "HeadToHead_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HeadToHead" ADD CONSTRAINT "HeadToHead_opponentId_fkey" FOREIGN KEY ("opponentId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
