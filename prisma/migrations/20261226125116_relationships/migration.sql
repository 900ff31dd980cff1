-- CreateEnum
CREATE TYPE "RelationshipKind" AS ENUM ('follow', 'block');

-- CreateTable
CREATE TABLE "Relationship" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "otherId" TEXT NOT NULL,
    "kind" "RelationshipKind" NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Relationship_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Relationship_otherId_kind_createdAt_id_idx" ON "Relationship"("otherId", "kind", "createdAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Relationship_userId_otherId_key" ON "Relationship"("userId", "otherId");

-- AddForeignKey
ALTER TABLE "Relationship" ADD CONSTRAINT "Relationship_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Relationship" ADD CONSTRAINT "Relationship_otherId_fkey" FOREIGN KEY ("otherId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
