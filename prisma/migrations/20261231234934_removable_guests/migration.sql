-- DropForeignKey
ALTER TABLE "HeadToHead" DROP CONSTRAINT "HeadToHead_opponentId_fkey";

-- CreateIndex
CREATE INDEX "TournamentLogEntry_userId_idx" ON "TournamentLogEntry"("userId");
