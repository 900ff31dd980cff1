-- CreateEnum
CREATE TYPE "UserKind" AS ENUM ('guest', 'registered', 'bot');

-- CreateEnum
CREATE TYPE "ActivityType" AS ENUM ('lobby', 'ticket', 'match');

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

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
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

    CONSTRAINT "Match_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MatchSeat" (
    "matchId" TEXT NOT NULL,
    "seat" SMALLINT NOT NULL,
    "userId" TEXT NOT NULL,

    CONSTRAINT "MatchSeat_pkey" PRIMARY KEY ("matchId","seat")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_usernameKey_key" ON "User"("usernameKey");

-- CreateIndex
CREATE INDEX "Activity_refId_idx" ON "Activity"("refId");

-- CreateIndex
CREATE INDEX "Match_endedAt_id_idx" ON "Match"("endedAt", "id");

-- AddForeignKey
ALTER TABLE "Activity" ADD CONSTRAINT "Activity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchSeat" ADD CONSTRAINT "MatchSeat_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchSeat" ADD CONSTRAINT "MatchSeat_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
