-- AlterTable
ALTER TABLE "Ticket" ADD COLUMN     "absent" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "noShowAt" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "RecentPlay" (
    "userId" TEXT NOT NULL,
    "slaps" JSONB NOT NULL,
    "results" JSONB NOT NULL,

    CONSTRAINT "RecentPlay_pkey" PRIMARY KEY ("userId")
);
