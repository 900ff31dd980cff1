-- CreateTable
CREATE TABLE "PrunedStats" (
    "userId" TEXT NOT NULL,
    "first" BIGINT NOT NULL,
    "last" BIGINT NOT NULL,
    "period" TEXT NOT NULL,
    "matches" INTEGER NOT NULL,
    "rated" INTEGER NOT NULL,
    "spans" JSONB NOT NULL,

    CONSTRAINT "PrunedStats_pkey" PRIMARY KEY ("userId","first")
);

-- CreateTable
CREATE TABLE "PrunedHeadToHead" (
    "userId" TEXT NOT NULL,
    "opponentId" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "matches" INTEGER NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,

    CONSTRAINT "PrunedHeadToHead_pkey" PRIMARY KEY ("userId","opponentId","listed")
);

-- CreateTable
CREATE TABLE "PrunedLoss" (
    "matchId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "aheadIds" TEXT[],
    "queue" TEXT NOT NULL,
    "season" TEXT,
    "points" INTEGER NOT NULL,
    "seasonPoints" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "endedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PrunedLoss_pkey" PRIMARY KEY ("matchId","userId")
);

-- CreateTable
CREATE TABLE "PrunedMatchId" (
    "id" TEXT NOT NULL,

    CONSTRAINT "PrunedMatchId_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pruning" (
    "id" INTEGER NOT NULL,
    "lastDay" TIMESTAMPTZ(3) NOT NULL,
    "onLastDay" INTEGER NOT NULL,

    CONSTRAINT "Pruning_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "PrunedLoss_endedAt_idx" ON "PrunedLoss"("endedAt");
