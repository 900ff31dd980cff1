import { type Database, Prisma, sql, type Sql, type StatsBlock, type Transaction } from '../../../infra';
import { prunedUpTo } from '../pruned/runs';
import { lockSummaries } from '../summary-lock';
import { SEAT_ROW, type SeatRow, spanOfSeat, viewsOf } from './seats';
import { addSpan, emptySpan, type Span } from './span';

// Adding up a period match by match takes longer the more a player has played. So every 16 of a player's matches,
// in archive order, are added up in a block, every 16 blocks in a block of the next level, and so on. A period is
// then a few blocks and the matches at its ends. Blocks only save work: matches that none covers are read singly.

export const BLOCK_SIZE = 16;

type Part = Pick<StatsBlock, 'first' | 'last' | 'firstEndedAt' | 'lastEndedAt'> & {
  spans: Record<string, Span>;
};

/** The archive number up to which blocks cover this player's matches. No block starts before a pruned match. */
export function coveredUpTo(userId: Sql): Sql {
  return sql`(SELECT coalesce(max(last), ${prunedUpTo(userId)}) FROM "StatsBlock" WHERE "userId" = ${userId} AND NOT merged)`;
}

/** A block's worth of the player's matches, at most, with archive numbers above `after` and up to `upTo`. */
async function matchesAfter(tx: Transaction, userId: string, after: Sql, upTo: bigint): Promise<Part[]> {
  const rows = await tx.query<{ number: bigint; endedAt: Date; seat: SeatRow }>(sql`
    SELECT s."archiveNumber" AS number, s."endedAt", ${SEAT_ROW} AS seat FROM "MatchSeat" s
    WHERE s."userId" = ${userId} AND s."archiveNumber" > ${after} AND s."archiveNumber" <= ${upTo}
    ORDER BY s."archiveNumber" LIMIT ${BLOCK_SIZE}`);
  return rows.map(({ number, endedAt, seat }) => ({
    first: number,
    last: number,
    firstEndedAt: endedAt,
    lastEndedAt: endedAt,
    spans: Object.fromEntries(viewsOf(seat).map((view) => [view, spanOfSeat(seat)])),
  }));
}

function spansOf(parts: readonly Part[]): Prisma.InputJsonObject {
  const spans: Record<string, Span> = {};
  for (const [view, span] of parts.flatMap((part) => Object.entries(part.spans)))
    addSpan((spans[view] ??= emptySpan()), span);
  return spans as unknown as Prisma.InputJsonObject;
}

async function writeBlock(tx: Transaction, userId: string, level: number, parts: Part[]): Promise<void> {
  const block = parts.reduce((before, next) => ({
    ...before,
    last: next.last,
    firstEndedAt: new Date(Math.min(+before.firstEndedAt, +next.firstEndedAt)),
    lastEndedAt: new Date(Math.max(+before.lastEndedAt, +next.lastEndedAt)),
  }));
  await tx.statsBlock.createMany({ data: { ...block, userId, level, spans: spansOf(parts) } });
}

/**
 * Adds up the player's next matches, if enough of them have archive numbers up to `upTo`. Says whether it did.
 * The caller holds or shares the lock on summaries.
 */
export async function addBlock(tx: Transaction, userId: string, upTo: bigint): Promise<boolean> {
  const matches = await matchesAfter(tx, userId, coveredUpTo(sql`${userId}`), upTo);
  if (matches.length < BLOCK_SIZE) return false;
  await writeBlock(tx, userId, 1, matches);
  for (let level = 1; ; level++) {
    // Pruning leaves some blocks unmerged at the old end, and those are no neighbours of the latest.
    const above = await tx.statsBlock.findFirst({
      where: { userId, level: level + 1 },
      orderBy: { first: 'desc' },
      select: { last: true },
    });
    const where = { userId, level, merged: false, first: { gt: above?.last ?? 0n } };
    if ((await tx.statsBlock.count({ where })) < BLOCK_SIZE) return true;
    const blocks = await tx.statsBlock.findMany({ where, orderBy: { first: 'asc' } });
    await writeBlock(tx, userId, level + 1, blocks as unknown as Part[]);
    await tx.statsBlock.updateMany({ where, data: { merged: true } });
  }
}

/** Covers as many of the player's matches as it can, a block a transaction. */
export async function addBlocks(database: Database, userId: string, upTo: bigint): Promise<void> {
  for (let added = true; added;) {
    added = await database.transaction(async (tx) => {
      await lockSummaries(tx);
      return addBlock(tx, userId, upTo);
    });
  }
}

/** Adds up again the blocks that cover one match of a player. There is at most one on each level. */
export async function refreshBlocks(tx: Transaction, userId: string, archiveNumber: bigint): Promise<void> {
  await lockSummaries(tx);
  for (let level = 1; ; level++) {
    const block = await tx.statsBlock.findFirst({
      where: { userId, level, first: { lte: archiveNumber } },
      orderBy: { first: 'desc' },
      select: { first: true, last: true },
    });
    if (!block || block.last < archiveNumber) return;
    const { first, last } = block;
    const parts =
      level === 1
        ? await matchesAfter(tx, userId, sql`${first - 1n}`, last)
        : ((await tx.statsBlock.findMany({
            where: { userId, level: level - 1, first: { gte: first, lte: last } },
            orderBy: { first: 'asc' },
          })) as unknown as Part[]);
    await tx.statsBlock.updateMany({ where: { userId, level, first }, data: { spans: spansOf(parts) } });
  }
}

export async function dropBlocks(tx: Transaction, userId: string): Promise<void> {
  await lockSummaries(tx);
  await tx.statsBlock.deleteMany({ where: { userId } });
}

/** Drops each player's blocks that start at or before an archive number. Their later parts stand alone again. */
export async function dropBlocksUpTo(
  tx: Transaction,
  players: readonly { userId: string; upTo: number }[],
): Promise<void> {
  await lockSummaries(tx);
  await tx.query(sql`
    WITH gone AS (
      DELETE FROM "StatsBlock" b
      USING json_to_recordset(${JSON.stringify(players)}::json) AS player("userId" text, "upTo" bigint)
      WHERE b."userId" = player."userId" AND b.first <= player."upTo"
        AND b."userId" = ANY(${players.map(({ userId }) => userId)}::text[])
      RETURNING b."userId", b.level, b.last, player."upTo"
    )
    UPDATE "StatsBlock" b SET merged = false FROM gone
    WHERE b."userId" = gone."userId" AND b.level = gone.level - 1 AND b.first > gone."upTo" AND b.first <= gone.last`);
}
