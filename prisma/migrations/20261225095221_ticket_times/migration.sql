-- AlterTable
ALTER TABLE "Ticket" DROP COLUMN "matchedAt";
