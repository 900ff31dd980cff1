// Several nodes run one consumer at once. Its facts fall into ranges of positions, and a transaction locks one range.
// It handles the facts there that share no key with an unhandled fact of an earlier range, so each key keeps its order.
import type { Logger } from '../ops/logger';
import type { Database } from '../postgres/database';
import { isDatabaseOutage } from '../postgres/outage';
import type { Transaction } from '../postgres/queries';
import { sql, type Sql } from '../postgres/sql';
import { Problem } from '../problem';
import { addWork, removeWork } from '../work/rows';
import type { BatchHandler } from './decorators';
import type { Facts } from './event-map';
import { lastPosition, numberFacts, type StoredFact } from './fact-log';
import { readyAfter } from './key-order';

/** The positions in a range, and so the most facts in a batch. */
export const RANGE = 50;

/** How many ranges are open, from the oldest unhandled fact on. So this many nodes can share a consumer. */
export const OPEN_RANGES = 16;

/** In place of a range, for the lock on the whole consumer. Batches share it. */
const WHOLE = -1;

/** The pauses before a failed fact is tried again. If it fails after the last one too, it is set aside. */
const RETRY_DELAYS_MS = [1_000, 5_000, 30_000];

/** The work that goes on trying a fact that was set aside. Its subject is a `SetAside` as JSON. */
export const RETRY_FACT = 'retry a fact';

export interface SetAside {
  consumer: string;
  position: number;
  fact: StoredFact['fact'];
}

interface LockedRange {
  /** The position before its first. */
  start: bigint;
  /** Whether a later range has facts. */
  isFollowed: boolean;
  failures: number;
}

/** Hands each fact to one handler. Its writes and the checkpoint commit in one transaction, so the effect happens once. */
export class Consumer {
  /** After a batch fails, facts are taken singly up to this position, so that only the failing one is held back. */
  private oneByOneUntil = 0n;

  constructor(
    readonly name: string,
    readonly factName: keyof Facts,
    private readonly handle: BatchHandler<keyof Facts>,
    private readonly database: Database,
    private readonly logger: Logger,
  ) {}

  /** A consumer that has never run starts with the facts that come after this moment. */
  async createCheckpoint(): Promise<void> {
    while (await numberFacts(this.database, this.factName));
    await this.database.query(sql`
      INSERT INTO "Checkpoint" (consumer, position) VALUES (${this.name}, ${lastPosition(sql`${this.factName}`)})
      ON CONFLICT DO NOTHING`);
  }

  /**
   * Handles one batch of numbered facts, from the first range after `after` that has any ready.
   * Returns false if there is nothing more that this node can do now.
   */
  async runBatch(after = 0n): Promise<boolean> {
    let batch: StoredFact[] = [];
    try {
      const outcome = await this.database.transaction(async (tx): Promise<boolean | { waits: bigint }> => {
        const range = await this.lockRange(tx, after);
        if (!range) return false;
        const end = range.start + BigInt(RANGE);
        const ready = readyAfter(range.start, await this.unhandled(tx, end));
        const [first] = ready;
        if (!first) return range.isFollowed && { waits: end };
        batch = range.failures > 0 || first.position <= this.oneByOneUntil ? [first] : ready;
        const facts = batch.map(({ fact }) => fact);
        const handled = batch.slice(0, (await this.handle(facts, tx)) ?? batch.length);
        tx.queryWithCommit(this.markHandled(handled));
        return range.isFollowed || handled.length < ready.length;
      });
      return typeof outcome === 'boolean' ? outcome : await this.runBatch(outcome.waits);
    } catch (error) {
      const last = batch.at(-1);
      // An outage is no fault of the fact, and must not count towards setting it aside.
      if (!last || isOutage(error)) throw error;
      if (batch.length === 1) return this.recordFailure(last, error);
      this.oneByOneUntil = last.position;
      return true;
    }
  }

  /** Tries a fact that was set aside. Its effect commits together with the end of the work, so it happens once. */
  retry(subject: string, fact: SetAside['fact']): Promise<void> {
    return this.database.transaction(async (tx) => {
      await tx.query(sql`SELECT pg_advisory_xact_lock(hashtext(${this.name}), ${WHOLE}::int)`);
      if (await removeWork(tx, RETRY_FACT, subject)) await this.handle([fact], tx);
    });
  }

  /** Null while other nodes hold every range that has facts to handle, or a failed fact waits for its next try. */
  private async lockRange(tx: Transaction, after: bigint): Promise<LockedRange | null> {
    const [size, open] = [sql.raw(String(RANGE)), sql.raw(String(OPEN_RANGES))];
    // `OFFSET 0` keeps the planner from trying the lock of a range that the inner query would leave out.
    const [range] = await tx.query<LockedRange>(sql`
      SELECT * FROM (
        SELECT start, start + ${size} < last AS "isFollowed", failures
        FROM "Checkpoint", ${lastPosition(sql`${this.factName}`)} latest(last), LATERAL (
          SELECT (position / ${size} + n) * ${size} AS start FROM generate_series(0, ${open} - 1) n
        ) ranges
        WHERE consumer = ${this.name} AND ("retryAt" IS NULL OR "retryAt" <= now()) AND start >= ${after}
          AND least(start + ${size}, last) - greatest(start, position) >
            (SELECT count(*) FROM unnest(ahead) done WHERE done > start AND done <= start + ${size})
        ORDER BY start OFFSET 0
      ) unfinished
      WHERE pg_try_advisory_xact_lock_shared(hashtext(${this.name}), ${WHOLE}::int)
        AND pg_try_advisory_xact_lock(hashtext(${this.name}), (start / ${size} % 2147483647)::int)
      LIMIT 1`);
    return range ?? null;
  }

  /** A statement of its own, so that it sees all that the range's last holder has committed. */
  private unhandled(tx: Transaction, upTo: bigint): Promise<StoredFact[]> {
    return tx.query<StoredFact>(sql`
      SELECT f.* FROM "Checkpoint" c, LATERAL (
        SELECT position, keys, data AS fact FROM "Fact"
        WHERE name = ${this.factName} AND position > c.position AND position <= ${upTo} ORDER BY position OFFSET 0
      ) f WHERE consumer = ${this.name} AND f.position <> ALL(c.ahead) ORDER BY f.position`);
  }

  /** Moves the checkpoint over every handled fact that follows it without a gap, and notes the rest as ahead. */
  private markHandled(facts: readonly StoredFact[]): Sql {
    const positions = sql`${facts.map(({ position }) => position)}::bigint[]`;
    return sql`
      UPDATE "Checkpoint" SET (position, ahead) = (
          SELECT position + count(*) FILTER (WHERE follows), coalesce(array_agg(done) FILTER (WHERE NOT follows), '{}')
          FROM (
            SELECT done, done = position + row_number() OVER (ORDER BY done) AS follows
            FROM unnest(ahead || ${positions}) done
          ) handled),
        failures = CASE WHEN position + 1 = ANY(${positions}) THEN 0 ELSE failures END,
        "retryAt" = CASE WHEN position + 1 <> ALL(${positions}) THEN "retryAt" END
      WHERE consumer = ${this.name}`;
  }

  /** Only the oldest unhandled fact counts its failures. Another is tried again once it is the oldest. */
  private recordFailure(failed: StoredFact, error: unknown): Promise<boolean> {
    const fields = { consumer: this.name, position: Number(failed.position) };
    return this.database.transaction(async (tx) => {
      const range = await this.lockRange(tx, 0n);
      const before = failed.position - 1n;
      if (range?.start !== before - (before % BigInt(RANGE))) return false;
      const [checkpoint] = await tx.query<{ failures: number }>(sql`
        SELECT failures FROM "Checkpoint" WHERE consumer = ${this.name} AND position = ${before}`);
      if (!checkpoint) return false;
      const delayMs = RETRY_DELAYS_MS[checkpoint.failures];
      if (delayMs === undefined) {
        this.logger.error(
          'A fact keeps failing. It has been set aside, and is tried by itself from now on',
          error,
          fields,
        );
        const subject = JSON.stringify({ ...fields, fact: failed.fact } satisfies SetAside);
        await addWork(tx, RETRY_FACT, [{ subject, owner: this.name }]);
        await tx.query(this.markHandled([failed]));
        return true;
      }
      this.logger.error('A fact failed, and will be tried again', error, fields);
      await tx.query(sql`
        UPDATE "Checkpoint" SET failures = failures + 1, "retryAt" = now() + ${delayMs}::int * interval '1 ms'
        WHERE consumer = ${this.name}`);
      return false;
    });
  }
}

function isOutage(error: unknown): boolean {
  return isDatabaseOutage(error) || (error instanceof Problem && error.status === 503);
}
