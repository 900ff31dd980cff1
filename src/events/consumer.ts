import {
  type Database,
  isDatabaseOutage,
  type Logger,
  prepared,
  Problem,
  type Transaction,
} from '../platform';
import type { FactHandler } from './decorators';
import type { Facts } from './event-map';
import type { FactSource } from './fact-sources';

const BATCH = 50;

/** A batch takes no further fact after this long, so that slow handlers stay within the transaction's time limit. */
const BATCH_MS = 1_000;

/** The pauses before a failed fact is tried again. If it fails after the last one too, it is set aside. */
const RETRY_DELAYS_MS = [1_000, 5_000, 30_000, 120_000];

interface LockedCheckpoint {
  position: bigint;
  failures: number;
}

/**
 * Hands each fact to one handler, in order. The handler's writes and the checkpoint commit in one transaction,
 * so the effect happens once. That transaction locks the checkpoint's row, so one node at a time does the work.
 */
export class Consumer {
  /** After a batch fails, facts are taken singly up to this position, so that only the failing one is held back. */
  private oneByOneUntil = 0n;

  constructor(
    readonly name: string,
    readonly source: FactSource,
    private readonly handle: FactHandler<keyof Facts>,
    private readonly database: Database,
    private readonly logger: Logger,
  ) {}

  /** A consumer that has never run starts with the facts that come after this moment. */
  async createCheckpoint(): Promise<void> {
    await this.database.$executeRaw`
      INSERT INTO "Checkpoint" (consumer, position) VALUES (${this.name}, ${this.source.lastPosition})
      ON CONFLICT DO NOTHING`;
  }

  /** Handles one batch. Returns false if there is nothing more that this node can do now. */
  async runBatch(): Promise<boolean> {
    let current: bigint | undefined;
    try {
      return await this.database.transaction(async (tx) => {
        const checkpoint = await this.lock(tx);
        if (!checkpoint) return false;
        const stopAt = performance.now() + BATCH_MS;
        const alone = checkpoint.failures > 0 || checkpoint.position < this.oneByOneUntil;
        const limit = alone ? 1 : BATCH;
        const facts = await this.source.read(tx, checkpoint.position, limit);
        for (const { position, fact } of facts) {
          current = position;
          await this.handle(fact, tx);
          if (performance.now() > stopAt) break;
        }
        if (current !== undefined) await this.moveTo(tx, current);
        return facts.length === limit || current !== facts.at(-1)?.position;
      });
    } catch (error) {
      // An outage is no fault of the fact, and must not count towards setting it aside.
      if (current === undefined || isOutage(error)) throw error;
      await this.recordFailure(current, error);
      return true;
    }
  }

  /** Null while another node holds the lock, or a failed fact waits for its next try. */
  private async lock(tx: Transaction): Promise<LockedCheckpoint | null> {
    const [checkpoint] = await prepared<LockedCheckpoint>(tx)`
      SELECT position, failures FROM "Checkpoint"
      WHERE consumer = ${this.name} AND ("retryAt" IS NULL OR "retryAt" <= now()) FOR UPDATE SKIP LOCKED`;
    return checkpoint ?? null;
  }

  private async moveTo(tx: Transaction, position: bigint): Promise<void> {
    await prepared(tx)`
      UPDATE "Checkpoint" SET position = ${position}, failures = 0, "retryAt" = NULL WHERE consumer = ${this.name}`;
  }

  private async recordFailure(position: bigint, error: unknown): Promise<void> {
    const consumer = this.name;
    const fields = { consumer, position: Number(position) };
    await this.database.$transaction(async (tx) => {
      const checkpoint = await this.lock(tx);
      if (!checkpoint || checkpoint.position >= position) return;
      // The facts before it in the batch were rolled back with it. They are handled again first, one by one.
      if (checkpoint.position + 1n < position) return void (this.oneByOneUntil = position);
      const delayMs = RETRY_DELAYS_MS[checkpoint.failures];
      if (delayMs === undefined) {
        this.logger.error('A fact keeps failing, and has been set aside', error, fields);
        await tx.setAsideFact.createMany({ data: { consumer, position } });
        return this.moveTo(tx, position);
      }
      this.logger.error('A fact failed, and will be tried again', error, fields);
      await tx.$executeRaw`
        UPDATE "Checkpoint" SET failures = failures + 1, "retryAt" = now() + ${delayMs}::int * interval '1 ms'
        WHERE consumer = ${consumer}`;
    });
  }
}

function isOutage(error: unknown): boolean {
  return isDatabaseOutage(error) || (error instanceof Problem && error.status === 503);
}
