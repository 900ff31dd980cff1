-- CreateTable
CREATE TABLE "AppToken" (
    "credentialId" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "destination" TEXT,
    "codeHash" TEXT NOT NULL,

    CONSTRAINT "AppToken_pkey" PRIMARY KEY ("credentialId")
);

-- CreateTable
CREATE TABLE "Authorization" (
    "codeHash" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "scopes" TEXT[],
    "redirectUri" TEXT,
    "codeChallenge" TEXT,
    "userCodeHash" TEXT,
    "userId" TEXT,
    "passwordMark" TEXT,
    "polledAt" TIMESTAMPTZ(3),
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Authorization_pkey" PRIMARY KEY ("codeHash")
);

-- CreateTable
CREATE TABLE "RecoveryCode" (
    "userId" TEXT NOT NULL,
    "codeHash" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RecoveryCode_pkey" PRIMARY KEY ("userId","codeHash")
);

-- CreateIndex
CREATE UNIQUE INDEX "AppToken_codeHash_key" ON "AppToken"("codeHash");

-- CreateIndex
CREATE UNIQUE INDEX "Authorization_userCodeHash_key" ON "Authorization"("userCodeHash");

-- CreateIndex
CREATE INDEX "Authorization_userId_idx" ON "Authorization"("userId");

-- CreateIndex
CREATE INDEX "Authorization_expiresAt_idx" ON "Authorization"("expiresAt");

-- AddForeignKey
ALTER TABLE "AppToken" ADD CONSTRAINT "AppToken_credentialId_fkey" FOREIGN KEY ("credentialId") REFERENCES "Credential"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Authorization" ADD CONSTRAINT "Authorization_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RecoveryCode" ADD CONSTRAINT "RecoveryCode_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
