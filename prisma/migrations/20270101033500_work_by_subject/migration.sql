ALTER TABLE "Work" DROP CONSTRAINT "Work_pkey", ADD CONSTRAINT "Work_pkey" PRIMARY KEY ("subject", "name");
