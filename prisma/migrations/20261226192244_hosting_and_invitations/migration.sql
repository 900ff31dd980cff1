-- CreateEnum
CREATE TYPE "InvitationStatus" AS ENUM ('pending', 'accepted', 'declined', 'cancelled', 'expired');

-- AlterTable
ALTER TABLE "Lobby" ADD COLUMN     "bannedIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "handicaps" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "invitedIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "listedUntil" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "rematchIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "rematchOf" TEXT,
ADD COLUMN     "unseatedHostId" TEXT;

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "lobbyId" TEXT NOT NULL,
    "fromId" TEXT NOT NULL,
    "toId" TEXT NOT NULL,
    "status" "InvitationStatus" NOT NULL DEFAULT 'pending',
    "rematchOf" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Invitation_lobbyId_idx" ON "Invitation"("lobbyId");

-- CreateIndex
CREATE INDEX "Invitation_toId_createdAt_id_idx" ON "Invitation"("toId", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Invitation_fromId_idx" ON "Invitation"("fromId");

-- CreateIndex
CREATE INDEX "Invitation_status_expiresAt_idx" ON "Invitation"("status", "expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Lobby_rematchOf_key" ON "Lobby"("rematchOf");

-- CreateIndex
CREATE INDEX "Lobby_unseatedHostId_idx" ON "Lobby"("unseatedHostId");

-- CreateIndex
CREATE INDEX "Lobby_matchId_idx" ON "Lobby"("matchId");

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_lobbyId_fkey" FOREIGN KEY ("lobbyId") REFERENCES "Lobby"("id") ON DELETE CASCADE ON UPDATE CASCADE;
