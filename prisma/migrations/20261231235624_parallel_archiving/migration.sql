-- AlterTable
ALTER TABLE "Checkpoint" ADD COLUMN     "ahead" BIGINT[] DEFAULT ARRAY[]::BIGINT[];

-- AlterTable
ALTER TABLE "Fact" ADD COLUMN     "keys" INTEGER[] DEFAULT ARRAY[]::INTEGER[];

-- AlterTable
ALTER TABLE "RatingBand" DROP CONSTRAINT "RatingBand_pkey",
ADD COLUMN     "stripe" SMALLINT NOT NULL DEFAULT 0,
ADD CONSTRAINT "RatingBand_pkey" PRIMARY KEY ("queue", "width", "floor", "stripe");

-- AlterTable
ALTER TABLE "SpeedBand" DROP CONSTRAINT "SpeedBand_pkey",
ADD COLUMN     "stripe" SMALLINT NOT NULL DEFAULT 0,
ADD CONSTRAINT "SpeedBand_pkey" PRIMARY KEY ("fromMs", "stripe");
