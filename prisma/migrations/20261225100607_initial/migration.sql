-- CreateEnum
CREATE TYPE "UserKind" AS ENUM ('guest', 'registered', 'bot');

-- CreateEnum
CREATE TYPE "CredentialKind" AS ENUM ('sign_in', 'api_key');

-- CreateEnum
CREATE TYPE "ActivityType" AS ENUM ('lobby', 'ticket', 'match');

-- CreateEnum
CREATE TYPE "SeatResult" AS ENUM ('won', 'drawn', 'lost');

-- CreateEnum
CREATE TYPE "Visibility" AS ENUM ('private', 'public');

-- CreateEnum
CREATE TYPE "TicketStatus" AS ENUM ('waiting', 'matched', 'cancelled', 'expired');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "kind" "UserKind" NOT NULL,
    "username" TEXT,
    "usernameKey" TEXT,
    "displayName" TEXT NOT NULL,
    "passwordHash" TEXT,
    "houseBot" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "deletedAt" TIMESTAMPTZ(3),
    "ownerId" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "cacheStale" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" "CredentialKind" NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "label" TEXT,
    "scopes" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMPTZ(3),
    "expiresAt" TIMESTAMPTZ(3),
    "revoked" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Credential_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Activity" (
    "userId" TEXT NOT NULL,
    "type" "ActivityType" NOT NULL,
    "refId" TEXT NOT NULL,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "Match" (
    "id" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "queue" TEXT,
    "rated" BOOLEAN NOT NULL,
    "fixedDeal" BOOLEAN NOT NULL,
    "setup" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "summary" JSONB,
    "archiveNumber" BIGINT,

    CONSTRAINT "Match_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ArchiveCounter" (
    "id" INTEGER NOT NULL,
    "last" BIGINT NOT NULL,

    CONSTRAINT "ArchiveCounter_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MatchSeat" (
    "matchId" TEXT NOT NULL,
    "seat" SMALLINT NOT NULL,
    "userId" TEXT NOT NULL,
    "archiveNumber" BIGINT,
    "endedAt" TIMESTAMPTZ(3),
    "listed" BOOLEAN,
    "queue" TEXT,
    "result" "SeatResult",
    "ratingBefore" DOUBLE PRECISION,
    "ratingAfter" DOUBLE PRECISION,

    CONSTRAINT "MatchSeat_pkey" PRIMARY KEY ("matchId","seat")
);

-- CreateTable
CREATE TABLE "Replay" (
    "matchId" TEXT NOT NULL,
    "formatVersion" SMALLINT NOT NULL,
    "log" BYTEA NOT NULL,

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("matchId")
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

-- CreateTable
CREATE TABLE "Lobby" (
    "id" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "name" TEXT,
    "visibility" "Visibility" NOT NULL,
    "maxSeats" SMALLINT NOT NULL,
    "hostId" TEXT NOT NULL,
    "userIds" TEXT[],
    "rules" JSONB NOT NULL,
    "deal" JSONB,
    "matchId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Lobby_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ticket" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "queue" TEXT NOT NULL,
    "status" "TicketStatus" NOT NULL DEFAULT 'waiting',
    "version" INTEGER NOT NULL DEFAULT 1,
    "rating" DOUBLE PRECISION NOT NULL,
    "noShows" INTEGER NOT NULL DEFAULT 0,
    "matchId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "waitingSince" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Ticket_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_usernameKey_key" ON "User"("usernameKey");

-- CreateIndex
CREATE INDEX "User_ownerId_idx" ON "User"("ownerId");

-- CreateIndex
CREATE INDEX "User_cacheStale_idx" ON "User"("cacheStale");

-- CreateIndex
CREATE UNIQUE INDEX "Credential_tokenHash_key" ON "Credential"("tokenHash");

-- CreateIndex
CREATE INDEX "Credential_userId_idx" ON "Credential"("userId");

-- CreateIndex
CREATE INDEX "Credential_expiresAt_idx" ON "Credential"("expiresAt");

-- CreateIndex
CREATE INDEX "Activity_refId_idx" ON "Activity"("refId");

-- CreateIndex
CREATE INDEX "Match_endedAt_id_idx" ON "Match"("endedAt", "id");

-- CreateIndex
CREATE INDEX "Match_listed_archiveNumber_createdAt_id_idx" ON "Match"("listed", "archiveNumber", "createdAt", "id");

-- CreateIndex
CREATE INDEX "MatchSeat_userId_endedAt_archiveNumber_idx" ON "MatchSeat"("userId", "endedAt", "archiveNumber");

-- CreateIndex
CREATE INDEX "MatchSeat_userId_archiveNumber_idx" ON "MatchSeat"("userId", "archiveNumber");

-- CreateIndex
CREATE INDEX "MatchSeat_userId_queue_archiveNumber_idx" ON "MatchSeat"("userId", "queue", "archiveNumber");

-- CreateIndex
CREATE INDEX "HeadToHead_userId_matches_opponentId_idx" ON "HeadToHead"("userId", "matches", "opponentId");

-- CreateIndex
CREATE INDEX "Rating_queue_listed_value_userId_idx" ON "Rating"("queue", "listed", "value", "userId");

-- CreateIndex
CREATE UNIQUE INDEX "Lobby_code_key" ON "Lobby"("code");

-- CreateIndex
CREATE INDEX "Lobby_visibility_createdAt_id_idx" ON "Lobby"("visibility", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Lobby_userIds_idx" ON "Lobby" USING GIN ("userIds");

-- CreateIndex
CREATE INDEX "Lobby_expiresAt_idx" ON "Lobby"("expiresAt");

-- CreateIndex
CREATE INDEX "Ticket_status_expiresAt_idx" ON "Ticket"("status", "expiresAt");

-- CreateIndex
CREATE INDEX "Ticket_userId_createdAt_idx" ON "Ticket"("userId", "createdAt");

-- AddForeignKey
ALTER TABLE "User" ADD CONSTRAINT "User_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Credential" ADD CONSTRAINT "Credential_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Activity" ADD CONSTRAINT "Activity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchSeat" ADD CONSTRAINT "MatchSeat_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchSeat" ADD CONSTRAINT "MatchSeat_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PlayerStats" ADD CONSTRAINT "PlayerStats_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HeadToHead" ADD CONSTRAINT "HeadToHead_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HeadToHead" ADD CONSTRAINT "HeadToHead_opponentId_fkey" FOREIGN KEY ("opponentId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ticket" ADD CONSTRAINT "Ticket_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
