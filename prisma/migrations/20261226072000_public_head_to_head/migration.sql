-- CreateTable
CREATE TABLE "PublicHeadToHead" (
    "userId" TEXT NOT NULL,
    "opponentId" TEXT NOT NULL,
    "matches" INTEGER NOT NULL,
    "wins" INTEGER NOT NULL,
    "losses" INTEGER NOT NULL,

    CONSTRAINT "PublicHeadToHead_pkey" PRIMARY KEY ("userId","opponentId")
);

-- CreateIndex
CREATE INDEX "PublicHeadToHead_userId_matches_opponentId_idx" ON "PublicHeadToHead"("userId", "matches", "opponentId");

-- Each pair of players in each listed match that counts, from either side. A match that is running or was not
-- played out has no standings.
CREATE VIEW "PublicPairing" AS
WITH finisher AS NOT MATERIALIZED (
    SELECT m.id AS "matchId", s."userId", standing.place
    FROM "Match" m
    CROSS JOIN jsonb_to_recordset(m.summary #> '{result,standings}') AS standing(seat int, place int)
    JOIN "MatchSeat" s ON s."matchId" = m.id AND s.seat = standing.seat
    JOIN "User" u ON u.id = s."userId"
    WHERE m.listed AND NOT m."fixedDeal" AND u."houseBot" IS NULL
)
SELECT a."matchId", a."userId", b."userId" AS "opponentId",
    (a.place < b.place)::int AS wins, (a.place > b.place)::int AS losses
FROM finisher a JOIN finisher b ON b."matchId" = a."matchId" AND b."userId" <> a."userId";

-- A trigger fills the table, so that it also counts the matches that nodes of release 0.1.0 archive during an upgrade.
CREATE FUNCTION add_to_public_head_to_head() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO "PublicHeadToHead" AS known
    SELECT "userId", "opponentId", 1, wins, losses FROM "PublicPairing" WHERE "matchId" = NEW."matchId"
    ON CONFLICT ("userId", "opponentId") DO UPDATE SET matches = known.matches + 1,
        wins = known.wins + excluded.wins, losses = known.losses + excluded.losses;
    RETURN NULL;
END $$;

-- This holds archiving back until the commit, so each match is counted once: by the trigger, or below.
CREATE TRIGGER add_to_public_head_to_head AFTER INSERT ON "Replay"
FOR EACH ROW EXECUTE FUNCTION add_to_public_head_to_head();

INSERT INTO "PublicHeadToHead"
SELECT "userId", "opponentId", count(*), sum(wins), sum(losses) FROM "PublicPairing" GROUP BY 1, 2;
