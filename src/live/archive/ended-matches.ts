import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { LogEvent } from '../../core/engine';
import type { Match } from '../../core/wire';
import { isDatabaseOutage, Semaphore, SingleFlight, TimeSlices } from '../../infra';
import type { MatchLog } from '../log/format';
import { LogStore } from '../log/log-store';
import { FoldedMatch } from './folded-match';
import { MatchArchive, type OpenLog } from './match-archive';

/** A read that cannot start within this time is refused. */
export const MAX_WAIT_MS = 300;
const MAX_WAITING = 1_000;

/** A log with more JSON than this, about 4,000 events, is long. */
const LONG_LOG_BYTES = 512 * 1024;
const CACHE_BYTES = 64 * 1024 * 1024;
const REDIS_PAGE = 100;

/** Parsing this many takes about a millisecond. */
const EVENTS_A_TURN = 500;

/** Each kind has a queue of its own, so that long logs cannot keep ordinary ones waiting. */
export type LogKind = 'ordinary' | 'long' | 'unarchived';

function nullInOutage(error: unknown): null {
  if (isDatabaseOutage(error)) return null;
  throw error;
}

/** Reads the logs of matches that no actor runs: from PostgreSQL once archived, and until then from Redis. */
@Injectable()
export class EndedMatches {
  /** All work on ended matches shares these time slices, so that it cannot delay running matches. */
  readonly slices = new TimeSlices();
  readonly queues: Readonly<Record<LogKind, Semaphore>> = {
    ordinary: new Semaphore(8, MAX_WAITING, 'reading other matches'),
    long: new Semaphore(1, MAX_WAITING, 'reading another long match'),
    unarchived: new Semaphore(4, MAX_WAITING, 'reading other matches'),
  };
  private readonly measurements = new Semaphore(2, MAX_WAITING, 'reading other matches');
  private readonly measuring = new SingleFlight<LogKind>();
  private readonly kinds = new LRUCache<string, LogKind>({ max: 10_000 });
  /**
   * Keeps the log that was fetched to check its size, so that reading it next needs no second query. Each entry is
   * at most 64 KiB.
   */
  private readonly measured = new LRUCache<string, OpenLog>({ max: 32, ttl: 10_000 });
  private readonly folding = new SingleFlight<FoldedMatch | undefined>();
  /** Cached, so that a client that pages through a match does not have its whole log replayed for every page. */
  private readonly folded = new LRUCache<string, FoldedMatch>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }): number => bytes,
    ttl: 30_000,
    ttlAutopurge: true,
  });

  constructor(
    private readonly archive: MatchArchive,
    private readonly logs: LogStore,
  ) {}

  isFolded(matchId: string): boolean {
    return this.folded.has(matchId);
  }

  /** Null until the match is archived, and while PostgreSQL is away. */
  async archived(matchId: string): Promise<Match | null> {
    return (await this.archive.find(matchId).catch(nullInOutage))?.match ?? null;
  }

  /** Call it when `fold` has found nothing, to tell a log that is gone from one that cannot be read just now. */
  async assertLogKept(matchId: string): Promise<void> {
    await this.archive.assertLogKept(matchId).catch(nullInOutage);
  }

  async kindOf(matchId: string, signal: AbortSignal): Promise<LogKind> {
    return (
      this.kinds.get(matchId) ??
      this.measuring.run(matchId, signal, (shared) => this.measure(matchId, shared))
    );
  }

  /**
   * Undefined unless the match has ended. Throws `Busy` if the log of an archived match cannot be read soon. One that
   * has only just ended is waited for, since its players may be asking.
   */
  async fold(matchId: string, signal?: AbortSignal): Promise<FoldedMatch | undefined> {
    return (
      this.folded.get(matchId) ?? this.folding.run(matchId, signal, (shared) => this.load(matchId, shared))
    );
  }

  /**
   * The raw log of an archived match of ordinary length, for a caller that reads it once: folding it first would
   * double the work. Call it while holding a place in the queue for ordinary logs. Null if PostgreSQL is down.
   */
  async unfolded(matchId: string, signal: AbortSignal): Promise<MatchLog | null> {
    const log = await this.open(matchId).catch(nullInOutage);
    if (!log) return null;
    const events: LogEvent[] = [];
    let turnAt = EVENTS_A_TURN;
    for await (const page of log.pages) {
      if (events.push(...page) < turnAt) continue;
      turnAt += EVENTS_A_TURN;
      await this.slices.turn(signal);
    }
    return { setup: log.setup, events };
  }

  private async measure(matchId: string, signal: AbortSignal): Promise<LogKind> {
    const log = await this.archive.openLog(matchId).catch(nullInOutage);
    if (!log) return 'unarchived';
    const long = await this.measurements.run(() => log.exceeds(LONG_LOG_BYTES), {
      signal,
      maxWaitMs: MAX_WAIT_MS,
    });
    const kind = long ? 'long' : 'ordinary';
    this.kinds.set(matchId, kind);
    this.measured.set(matchId, log);
    return kind;
  }

  private async open(matchId: string): Promise<OpenLog | null> {
    const log = this.measured.get(matchId);
    this.measured.delete(matchId);
    return log ?? this.archive.openLog(matchId);
  }

  private async load(matchId: string, signal: AbortSignal): Promise<FoldedMatch | undefined> {
    const kind = await this.kindOf(matchId, signal);
    const maxWaitMs = kind === 'unarchived' ? undefined : MAX_WAIT_MS;
    const folded = await this.queues[kind].run(() => this.read(matchId, kind, signal), { signal, maxWaitMs });
    if (folded?.record.state.status !== 'ended') return undefined;
    this.folded.set(matchId, folded);
    return folded;
  }

  /** Reads from whichever store has the log: Redis drops it once it is archived, and PostgreSQL may be down. */
  private async read(matchId: string, kind: LogKind, signal: AbortSignal): Promise<FoldedMatch | undefined> {
    if (kind === 'unarchived') {
      const folded = await this.fromRedis(matchId, signal);
      if (folded?.record.state.status === 'ended') return folded;
      return this.fromArchive(matchId, signal);
    }
    return this.fromArchive(matchId, signal).catch(async (error: unknown) => {
      const folded = isDatabaseOutage(error) && (await this.fromRedis(matchId, signal));
      if (folded) return folded;
      throw error;
    });
  }

  private async fromArchive(matchId: string, signal: AbortSignal): Promise<FoldedMatch | undefined> {
    const log = await this.open(matchId);
    if (!log) return undefined;
    const folded = new FoldedMatch(log.setup, this.slices);
    for await (const events of log.pages) {
      folded.addPage(events);
      await this.slices.turn(signal);
    }
    return folded;
  }

  private async fromRedis(matchId: string, signal: AbortSignal): Promise<FoldedMatch | undefined> {
    let folded: FoldedMatch | undefined;
    for await (const { entries } of this.logs.pages(matchId, REDIS_PAGE)) {
      const setup = entries[0]?.setup;
      folded ??= setup && new FoldedMatch(setup, this.slices);
      if (!folded) break;
      await this.slices.turn(signal);
      folded.addPage(entries.flatMap((entry) => entry.events ?? []));
    }
    return folded;
  }
}
