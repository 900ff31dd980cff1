import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Counter } from 'prom-client';
import {
  BackgroundJobs,
  beginPiece,
  Database,
  Events,
  isDatabaseOutage,
  type Job,
  Logger,
  Metrics,
  OnSignal,
  Problem,
  type Signals,
} from '../../infra';
import { LogStore, type MatchLog } from '../../live';
import {
  archive,
  type ArchiveResult,
  nextOfTheirPlayers,
  type PreparedMatch,
  prepareForArchive,
} from './archive';
import { MatchRatedDto } from './dto/match-rated.dto';

const INTERVAL_MS = 1_000;

/** A transaction takes the same few round trips for one match or for this many. */
export const BATCH = 32;

/** Logs that are read together share a round trip, and are in memory together. */
const READ_AT_ONCE = 8;

/** The pause after a batch that was not full, so that on a busy node the next one holds several matches. */
const GATHER_MS = 100;

/** Longer than a seating's transaction can take, so a row that is missing after this will never come. */
const SEATING_MS = 30_000;

/** How many of the matches that have just ended here are remembered, to go ahead of a backlog. */
const MOST_RECENT = 1_000;

/** Moves ended matches from Redis to PostgreSQL. Every node runs one. */
@Injectable()
export class Archiver implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly archived: Counter;
  private readonly failures: Counter;
  /** The latest is last. */
  private recent: string[] = [];
  private isBehind = false;
  private oldestJob: Job | undefined;
  private recentJob: Job | undefined;
  private stopping = false;

  constructor(
    private readonly logs: LogStore,
    private readonly database: Database,
    private readonly events: Events,
    private readonly jobs: BackgroundJobs,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    metrics.gauge('archive_backlog', 'Ended matches that are not yet in PostgreSQL, on all nodes.', () =>
      logs.backlog(),
    );
    this.archived = metrics.counter('matches_archived_total', 'Matches that this node has archived.');
    this.failures = metrics.counter(
      'archive_failures_total',
      'Tries to archive a match that failed, outages apart.',
    );
  }

  onApplicationBootstrap(): void {
    this.oldestJob = this.jobs.every(INTERVAL_MS, 'archive', async () => {
      while (await this.storeOldest());
    });
    this.recentJob = this.jobs.every(INTERVAL_MS, 'archive ahead', async () => {
      while (await this.storeRecent());
    });
    this.jobs.every(INTERVAL_MS, 'free archived logs', () => this.logs.freeArchivedIfFull());
  }

  @OnSignal('match.ended')
  onMatchEnded({ state }: Signals['match.ended']): void {
    this.logs.noteEnded(state.setup.id);
    if (this.recent.push(state.setup.id) > MOST_RECENT) this.recent.shift();
    (this.isBehind ? this.recentJob : this.oldestJob)?.trigger();
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  private async storeOldest(): Promise<boolean> {
    if (this.stopping) return false;
    const rest = beginPiece();
    const matchIds = await this.logs.claimUnarchived(BATCH);
    this.isBehind = matchIds.length === BATCH;
    this.recent = this.isBehind ? this.recent.filter((id) => !matchIds.includes(id)) : [];
    if (matchIds.length === 0) return false;
    if (this.isBehind) this.recentJob?.trigger();
    await this.store(await this.prepare(matchIds));
    await (this.isBehind ? rest() : sleep(GATHER_MS));
    return true;
  }

  /**
   * Under a backlog, what has just ended here goes ahead, so that those who are playing now wait for none of it.
   * It claims nothing, so whatever it leaves is still in the backlog.
   */
  private async storeRecent(): Promise<boolean> {
    if (this.stopping || !this.isBehind || this.recent.length === 0) return false;
    const matchIds = await nextOfTheirPlayers(this.database, this.recent.splice(-BATCH));
    await this.store(await this.prepare(matchIds));
    return this.recent.length > 0;
  }

  /** Folds one at a time: folds that ran side by side would each take a slice of every turn of the event loop. */
  private async prepare(matchIds: readonly string[]): Promise<PreparedMatch[]> {
    const batch: PreparedMatch[] = [];
    for (let from = 0; from < matchIds.length; from += READ_AT_ONCE) {
      const ids = matchIds.slice(from, from + READ_AT_ONCE);
      const logs = await Promise.all(
        ids.map((id) => this.read(id).catch((error: unknown) => this.retryLater(id, error))),
      );
      for (const log of logs) {
        const match =
          log &&
          (await prepareForArchive(log).catch((error: unknown) => this.retryLater(log.setup.id, error)));
        if (match) batch.push(match);
      }
    }
    return batch;
  }

  private async read(matchId: string): Promise<MatchLog | null> {
    let log = await this.logs.read(matchId);
    // Another node may have archived the match, and freed its log, between two pages of that read.
    if (log && log.events.at(-1)?.type !== 'ended') log = await this.logs.read(matchId);
    // If its row is still open, the sweeper ends it as `server_error`, and it comes here again.
    if (!log) await this.logs.markArchived(matchId);
    return log;
  }

  private async store(batch: readonly PreparedMatch[]): Promise<void> {
    const [first, second] = batch;
    if (!first) return;
    let results: ArchiveResult[];
    try {
      results = await this.database.transaction((tx) => archive(tx, batch));
    } catch (error) {
      if (!second || isDatabaseOutage(error)) return this.retryLater(first.id, error);
      // One of them is at fault, and must not keep the others waiting.
      for (const match of batch) await this.store([match]);
      return;
    }
    await Promise.all(results.map((result) => this.settle(result)));
  }

  private async settle(result: ArchiveResult): Promise<void> {
    const { id: matchId, users, createdAt } = result.match.scorecard.state.setup;
    // A Redis that was rewound may hold another ending than the one archived, and nobody must read that.
    const stale =
      result.outcome === 'stored_before' && result.match.scorecard.state.result?.reason === 'server_error';
    if (result.outcome === 'busy') return;
    if (result.outcome === 'orphan' && Date.now() < createdAt + SEATING_MS) return;
    try {
      await this.logs.markArchived(matchId, stale ? 0 : undefined);
    } finally {
      // A second try finds the match stored, and notifies nobody.
      if (result.outcome === 'stored') {
        const { ratingChanges } = result;
        const rated = ratingChanges.flatMap(({ seat }) => users[seat]?.id ?? []);
        this.archived.inc();
        this.events.notify(rated, MatchRatedDto, { matchId, ratingChanges });
      }
    }
  }

  /** The match stays unarchived, so it is claimed again. An outage ends the run, as the rest would fail too. */
  private retryLater(matchId: string, error: unknown): undefined {
    if (error instanceof Problem || isDatabaseOutage(error)) throw error;
    this.failures.inc();
    this.logger.error('A match could not be archived, and will be tried again', error, { matchId });
  }
}
