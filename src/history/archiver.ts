import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Tables } from '../game/cluster/tables';
import { Journal } from '../game/store/journal';
import { Chores } from '../platform/chores';
import { Log } from '../platform/log';
import { Metrics } from '../platform/ops/metrics';
import { Database } from '../platform/prisma/database';
import { isDatabaseOutage } from '../platform/prisma/outage';
import { Problem } from '../platform/problem';
import { Broadcast } from '../platform/redis/broadcast';
import { archive, type Parcel, parcelOf, type Receipt } from './archive';

const INTERVAL_MS = 1_000;

/** A transaction takes the same seven round trips for one match or for this many. */
const BATCH = 16;

/** The pause after a batch that was not full, so that on a busy node the next one holds several matches. */
const GATHER_MS = 100;

/** Longer than a seating's transaction can take, so a row that is missing after this will never come. */
const SEATING_MS = 30_000;

/** Moves ended matches from Redis to PostgreSQL. Every node runs one, with one transaction open at a time. */
@Injectable()
export class Archiver implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly archived: Counter;
  private readonly failures: Counter;
  private stopping = false;

  constructor(
    private readonly journal: Journal,
    private readonly tables: Tables,
    private readonly database: Database,
    private readonly broadcast: Broadcast,
    private readonly chores: Chores,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    metrics.gauge('archive_backlog', 'Ended matches that are not yet in PostgreSQL, on all nodes.', () =>
      journal.backlog(),
    );
    this.archived = metrics.counter('matches_archived_total', 'Matches that this node has archived.');
    this.failures = metrics.counter(
      'archive_failures_total',
      'Tries to archive a match that failed, outages apart.',
    );
  }

  onApplicationBootstrap(): void {
    const chore = this.chores.every(INTERVAL_MS, 'archive', () => this.drain());
    this.tables.onEvents((_setup, events) => {
      if (events.at(-1)?.event === 'match.ended') chore.nudge();
    });
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  private async drain(): Promise<void> {
    while (!this.stopping) {
      const matchIds = await this.journal.claimUnarchived(BATCH);
      if (matchIds.length === 0) return;
      await this.store(await this.pack(matchIds));
      if (matchIds.length < BATCH) await sleep(GATHER_MS);
    }
  }

  /** One at a time: folds that ran side by side would each take a slice of every turn of the event loop. */
  private async pack(matchIds: readonly string[]): Promise<Parcel[]> {
    const parcels: Parcel[] = [];
    for (const matchId of matchIds) {
      try {
        const log = await this.journal.read(matchId);
        // If its row is still open, the sweeper ends it as `server_error`, and it comes here again.
        if (!log) await this.journal.markArchived(matchId);
        else parcels.push(await parcelOf(log));
      } catch (error) {
        this.setAside(matchId, error);
      }
    }
    return parcels;
  }

  private async store(parcels: readonly Parcel[]): Promise<void> {
    const [first, second] = parcels;
    if (!first) return;
    let receipts: Receipt[];
    try {
      receipts = await this.database.$transaction((tx) => archive(tx, parcels));
    } catch (error) {
      if (!second || isDatabaseOutage(error)) return this.setAside(first.id, error);
      // One of them is at fault, and must not keep the others waiting.
      for (const parcel of parcels) await this.store([parcel]);
      return;
    }
    await Promise.all(receipts.map((receipt) => this.settle(receipt)));
  }

  private async settle(receipt: Receipt): Promise<void> {
    const { id: matchId, users, createdAt } = receipt.parcel.scorecard.state.setup;
    // A Redis that was rewound may hold another ending than the one archived, and nobody must read that.
    const stale =
      receipt.outcome === 'stored_before' && receipt.parcel.scorecard.state.result?.reason === 'server_error';
    if (receipt.outcome === 'busy') return;
    if (receipt.outcome === 'orphan' && Date.now() < createdAt + SEATING_MS) return;
    try {
      await this.journal.markArchived(matchId, stale ? 0 : undefined);
    } finally {
      // A second try finds the match stored, and tells nobody.
      if (receipt.outcome === 'stored') {
        const { ratingChanges } = receipt;
        const rated = ratingChanges.flatMap(({ seat }) => users[seat]?.id ?? []);
        this.archived.inc();
        this.broadcast.notify(rated, { event: 'match.rated', data: { matchId, ratingChanges } });
      }
    }
  }

  /** The match stays unarchived, so it comes round again. An outage ends the run, as the rest would fail too. */
  private setAside(matchId: string, error: unknown): void {
    if (error instanceof Problem || isDatabaseOutage(error)) throw error;
    this.failures.inc();
    this.log.error('A match could not be archived, and will be tried again', error, { matchId });
  }
}
