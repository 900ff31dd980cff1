-- CreateEnum
CREATE TYPE "TournamentFormat" AS ENUM ('arena', 'swiss', 'knockout');

-- CreateEnum
CREATE TYPE "TournamentStatus" AS ENUM ('open', 'running', 'ended', 'cancelled');

-- CreateEnum
CREATE TYPE "PairingStatus" AS ENUM ('waiting', 'playing', 'played', 'done');

-- CreateTable
CREATE TABLE "Tournament" (
    "id" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "name" TEXT NOT NULL,
    "organiserId" TEXT NOT NULL,
    "format" "TournamentFormat" NOT NULL,
    "visibility" "Visibility" NOT NULL,
    "status" "TournamentStatus" NOT NULL DEFAULT 'open',
    "cancelReason" TEXT,
    "admits" TEXT[],
    "rules" JSONB NOT NULL,
    "seatCount" SMALLINT NOT NULL,
    "breakMs" INTEGER NOT NULL,
    "readyMs" INTEGER NOT NULL,
    "durationMs" INTEGER,
    "rounds" INTEGER,
    "bestOf" INTEGER,
    "round" INTEGER NOT NULL DEFAULT 0,
    "playerCount" INTEGER NOT NULL DEFAULT 0,
    "pairingCount" INTEGER NOT NULL DEFAULT 0,
    "removedIds" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startsAt" TIMESTAMPTZ(3),
    "openUntil" TIMESTAMPTZ(3) NOT NULL,
    "startedAt" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),
    "claimedUntil" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Tournament_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TournamentEntry" (
    "tournamentId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "seed" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "points" DOUBLE PRECISION NOT NULL,
    "tiebreak" DOUBLE PRECISION NOT NULL,
    "matchesPlayed" INTEGER NOT NULL,
    "withdrawalReason" TEXT,
    "eliminated" BOOLEAN NOT NULL,
    "progress" JSONB NOT NULL,

    CONSTRAINT "TournamentEntry_pkey" PRIMARY KEY ("tournamentId","userId")
);

-- CreateTable
CREATE TABLE "TournamentPairing" (
    "tournamentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "table" INTEGER NOT NULL,
    "userIds" TEXT[],
    "status" "PairingStatus" NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "tryAt" TIMESTAMPTZ(3) NOT NULL,
    "matchId" TEXT,
    "lostMatchIds" TEXT[],
    "endedAt" TIMESTAMPTZ(3),
    "outcome" TEXT,
    "winnerIds" TEXT[],
    "absentIds" TEXT[],
    "points" DOUBLE PRECISION[],

    CONSTRAINT "TournamentPairing_pkey" PRIMARY KEY ("tournamentId","number")
);

-- CreateTable
CREATE TABLE "TournamentChange" (
    "position" BIGINT NOT NULL,
    "tournamentId" TEXT NOT NULL,
    "change" TEXT NOT NULL,

    CONSTRAINT "TournamentChange_pkey" PRIMARY KEY ("position")
);

-- CreateIndex
CREATE UNIQUE INDEX "Tournament_code_key" ON "Tournament"("code");

-- CreateIndex
CREATE INDEX "Tournament_visibility_createdAt_id_idx" ON "Tournament"("visibility", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Tournament_visibility_status_createdAt_id_idx" ON "Tournament"("visibility", "status", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Tournament_organiserId_createdAt_idx" ON "Tournament"("organiserId", "createdAt");

-- CreateIndex
CREATE INDEX "Tournament_dueAt_idx" ON "Tournament"("dueAt");

-- CreateIndex
CREATE INDEX "TournamentEntry_tournamentId_rank_idx" ON "TournamentEntry"("tournamentId", "rank");

-- CreateIndex
CREATE INDEX "TournamentEntry_userId_idx" ON "TournamentEntry"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "TournamentPairing_matchId_key" ON "TournamentPairing"("matchId");

-- CreateIndex
CREATE INDEX "TournamentPairing_tournamentId_round_number_idx" ON "TournamentPairing"("tournamentId", "round", "number");

-- CreateIndex
CREATE INDEX "TournamentPairing_status_tournamentId_idx" ON "TournamentPairing"("status", "tournamentId");

-- CreateIndex
CREATE INDEX "TournamentPairing_userIds_idx" ON "TournamentPairing" USING GIN ("userIds");

-- AddForeignKey
ALTER TABLE "TournamentEntry" ADD CONSTRAINT "TournamentEntry_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TournamentPairing" ADD CONSTRAINT "TournamentPairing_tournamentId_fkey" FOREIGN KEY ("tournamentId") REFERENCES "Tournament"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
