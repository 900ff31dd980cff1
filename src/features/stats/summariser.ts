import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type Facts, Logger, OnFact, sql, type Transaction } from '../../infra';
import { logFromRow, WITH_SEATS } from '../../live';
import { COUNTED } from './match-filter';
import { isMisplaced, moveSpeeds, type Speed, SPEED } from './percentiles';
import { addBlock, BLOCK_SIZE, coveredUpTo } from './periods/blocks';
import { talliesOf, type TallyRow, writeTallies } from './periods/seats';
import { SUMMARIES_CONSUMER } from './periods/totals';
import { scorecardOf } from './scorecard';
import { shareSummaries } from './summary-lock';

const MAX_REST_MS = 50;

interface Player extends Speed {
  archiveNumber: bigint;
  lacksTally: boolean;
  fillsBlock: boolean;
}

/** Keeps blocks and speed bands up with the archive, and reads the replays of the matches that release 0.1.0 stored. */
@Injectable()
export class Summariser {
  constructor(private readonly logger: Logger) {}

  @OnFact('match.archived', SUMMARIES_CONSUMER)
  async summarise({ matchId }: Facts['match.archived'], tx: Transaction): Promise<void> {
    const players = await tx.query<Player>(sql`
      SELECT ${SPEED}, s."archiveNumber",
        ${COUNTED} AND (SELECT true FROM "SeatTally" WHERE "matchId" = s."matchId" AND seat = s.seat) IS NULL
          AS "lacksTally",
        EXISTS (
          SELECT FROM "MatchSeat" WHERE "userId" = u.id
            AND "archiveNumber" > ${coveredUpTo(sql`u.id`)} AND "archiveNumber" <= s."archiveNumber"
          OFFSET ${sql.raw(String(BLOCK_SIZE - 1))}
        ) AS "fillsBlock"
      FROM "MatchSeat" s JOIN "User" u ON u.id = s."userId"
      WHERE s."matchId" = ${matchId} AND u."houseBot" IS NULL`);
    if (players.some(({ lacksTally }) => lacksTally)) await writeTallies(tx, await this.score(tx, matchId));
    const due = players.filter(({ fillsBlock }) => fillsBlock);
    const misplaced = players.filter(isMisplaced).map(({ userId }) => userId);
    if (due.length + misplaced.length > 0) await shareSummaries(tx);
    for (const { userId, archiveNumber } of due) await addBlock(tx, userId, archiveNumber);
    if (misplaced.length > 0) await moveSpeeds(tx, misplaced);
  }

  /** Empty if the replay is damaged. Trying again would not help, and would hold up the matches behind it. */
  private async score(tx: Transaction, matchId: string): Promise<TallyRow[]> {
    const include = { ...WITH_SEATS, replay: true };
    const match = await tx.match.findUniqueOrThrow({ where: { id: matchId }, include });
    const start = performance.now();
    try {
      if (!match.replay) throw new Error('The replay is missing');
      const rows = talliesOf(await scorecardOf(await logFromRow(match, match.replay)));
      // The careers that hold this match have no spotting of it, and a period must not count more than a career.
      for (const { tally } of rows) delete tally.spotting;
      return rows;
    } catch (error) {
      this.logger.error('A replay cannot be read, so filtered stats count only its result', error, {
        matchId,
      });
      return [];
    } finally {
      // After an upgrade there may be hours of these, and the node has matches to run.
      await sleep(Math.min(performance.now() - start, MAX_REST_MS));
    }
  }
}
