-- AlterTable
ALTER TABLE "MatchSeat" ADD COLUMN     "ratingUndone" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "voided" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Rating" ADD COLUMN     "recent" JSONB,
ADD COLUMN     "settled" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "PendingRecount" (
    "userId" TEXT NOT NULL,

    CONSTRAINT "PendingRecount_pkey" PRIMARY KEY ("userId")
);

-- Triggers keep `settled` and its counts, so that they also follow what nodes of release 0.1.0 write during an
-- upgrade. The number is SETTLED_SIGMA of src/stats/rating.ts.
CREATE FUNCTION settle_rating() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.settled := NEW.sigma <= 6.4;
    RETURN NEW;
END $$;

CREATE TRIGGER settle_rating BEFORE INSERT OR UPDATE ON "Rating"
FOR EACH ROW EXECUTE FUNCTION settle_rating();

-- Once a statement and in order, so that two transactions cannot deadlock on the counts.
CREATE FUNCTION count_settled_ratings() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    replaced "Rating"[];
BEGIN
    IF TG_OP = 'UPDATE' THEN
        replaced := ARRAY(SELECT old_rows::"Rating" FROM old_rows);
    END IF;
    INSERT INTO "RatingBand" AS known (queue, width, floor, players)
    SELECT queue || ':settled', width, floor(value::numeric / width) * width, sum(players)
    FROM (
        SELECT queue, value, 1 AS players FROM new_rows WHERE listed AND settled
        UNION ALL
        SELECT queue, value, -1 FROM unnest(replaced) WHERE listed AND settled
    ) moved, unnest('{1,100}'::int[]) width
    GROUP BY 1, 2, 3 HAVING sum(players) <> 0 ORDER BY 1, 2, 3
    ON CONFLICT (queue, width, floor) DO UPDATE SET players = known.players + excluded.players;
    RETURN NULL;
END $$;

CREATE TRIGGER count_new_settled_ratings AFTER INSERT ON "Rating"
REFERENCING NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION count_settled_ratings();

CREATE TRIGGER count_changed_settled_ratings AFTER UPDATE ON "Rating"
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION count_settled_ratings();

UPDATE "Rating" SET settled = true WHERE sigma <= 6.4;

-- DropIndex
DROP INDEX "Rating_queue_listed_value_userId_idx";

-- CreateIndex
CREATE INDEX "Rating_queue_listed_settled_value_userId_idx" ON "Rating"("queue", "listed", "settled", "value", "userId");
