-- AlterTable
ALTER TABLE "Match" ADD COLUMN     "summary" JSONB;

-- AlterTable
ALTER TABLE "MatchSeat" ADD COLUMN     "ratingAfter" DOUBLE PRECISION,
ADD COLUMN     "ratingBefore" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "Replay" (
    "matchId" TEXT NOT NULL,
    "formatVersion" SMALLINT NOT NULL,
    "log" BYTEA NOT NULL,

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("matchId")
);

-- AddForeignKey
ALTER TABLE "Replay" ADD CONSTRAINT "Replay_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
