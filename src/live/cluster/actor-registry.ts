import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Counter, Histogram } from 'prom-client';
import type { MatchSetup } from '../../core/engine';
import { foldRecord, MatchRecord, type NodeDelays, Referee, type Step } from '../../core/referee';
import { Config, Events, Logger, Metrics, ReconnectStorms, StallMeter } from '../../infra';
import { Actor, type ActorHost, interrupted } from '../actor/actor';
import { MatchArchive } from '../archive/match-archive';
import { FrameRun } from '../feeds/frame';
import { Appender } from '../log/appender';
import type { MatchLog } from '../log/format';
import { LogStore, UNCLAIMED } from '../log/log-store';
import { Lease } from './lease';
import type { Claim } from './lease-scripts';
import { NodeBus } from './node-bus';
import { RewindReports } from './rewind-reports';

/** A match whose actor throws this often would go on doing so for ever, and is ended. */
const MAX_CRASHES = 3;

const RACE_WAIT_BUCKETS = [0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5];

/** Where a match runs: here, on the node with this id, or nowhere. */
export type ActorLocation = Actor | string | null;

/** Starts and stops the actors of the matches that run on this node, and publishes what they do. */
@Injectable()
export class ActorRegistry implements ActorHost {
  readonly actors = new Map<string, Actor>();
  /** Matches whose actor had to stop, and how long their logs were known to be. */
  readonly awaitingRestart = new Map<string, { setup: MatchSetup; position: number }>();
  /** Kept to answer the slaps that lost the last race, which are still on their way when a match ends. */
  readonly justEnded = new LRUCache<string, MatchRecord>({ max: 200 });
  readonly rewindReports = new RewindReports();
  private readonly opening = new Map<string, Promise<ActorLocation>>();
  private readonly crashes = new LRUCache<string, number>({ max: 1_000 });
  private readonly raceWaits: Histogram;
  private readonly takeovers: Counter;

  constructor(
    readonly appender: Appender,
    private readonly lease: Lease,
    private readonly logs: LogStore,
    private readonly archive: MatchArchive,
    private readonly bus: NodeBus,
    private readonly events: Events,
    private readonly stalls: StallMeter,
    private readonly storms: ReconnectStorms,
    private readonly config: Config,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    metrics.gauge('matches', 'Matches that run on this node.', () => this.actors.size);
    this.takeovers = metrics.counter(
      'takeovers_total',
      'Matches resumed here after a takeover or an outage.',
    );
    this.raceWaits = metrics.histogram(
      'race_wait_seconds',
      'From the first slap of a race to its ruling.',
      RACE_WAIT_BUCKETS,
    );
  }

  /** Asks Redis who owns the match, and starts it here if that is this node or nobody. */
  open(matchId: string): Promise<ActorLocation> {
    const actor = this.actors.get(matchId);
    if (!this.holdsLease(matchId)) return Promise.reject(interrupted());
    if (actor) return Promise.resolve(actor);
    const opening =
      this.opening.get(matchId) ?? this.claim(matchId).finally(() => this.opening.delete(matchId));
    this.opening.set(matchId, opening);
    return opening;
  }

  /** Stops an actor. Unless its match has ended, it is started again from its log as soon as Redis allows. */
  remove(actor: Actor): void {
    const { setup, position } = actor;
    const { record } = actor.referee;
    actor.stop();
    if (this.actors.get(setup.id) !== actor) return;
    this.actors.delete(setup.id);
    if (record.state.status !== 'ended') {
      if (!this.awaitingRestart.has(setup.id)) this.awaitingRestart.set(setup.id, { setup, position });
      return;
    }
    this.awaitingRestart.delete(setup.id);
    this.justEnded.set(setup.id, record);
    this.logger.info('Match ended', { matchId: setup.id, reason: record.state.result?.reason });
    this.events.emit('match.ended', { state: record.state });
  }

  /** Ends a match as `server_error` if Redis has no log for it. It is never dealt again. */
  async endIfLost(setup: MatchSetup): Promise<void> {
    const referee = new Referee(new MatchRecord(setup), this.config.slapCapMs);
    referee.force('abandon');
    const now = Math.max(Date.now(), setup.createdAt);
    const step = referee.next(now);
    if (!step || !(await this.logs.createEnded(setup, step.events))) return;
    this.logger.warn('Redis has lost a match', { matchId: setup.id });
    const actor = this.actors.get(setup.id);
    if (actor) this.remove(actor);
    referee.commit(step, now);
    this.send(referee, step, new FrameRun());
    this.events.emit('match.ended', { state: referee.record.state });
  }

  holdsLease(matchId: string): boolean {
    return this.lease.of(matchId).held;
  }

  delays(): NodeDelays {
    const now = performance.now();
    return { stallMs: this.stalls.recentMs(now), stormMs: this.storms.remainingMs(now) };
  }

  readWaitMs(): number {
    return this.stalls.readWaitMs(performance.now());
  }

  publish(actor: Actor, step: Step): void {
    if (step.raceOpenedAt !== null) this.raceWaits.observe((actor.now() - step.raceOpenedAt) / 1000);
    this.send(actor.referee, step, actor.frames);
  }

  publishPresence({ setup, referee }: Actor, connected: boolean[]): void {
    const presence = { matchId: setup.id, connected };
    for (const { nodeId } of referee.connections.remote) this.bus.signal(nodeId, 'presence', presence);
    this.events.emit('match.presence', presence);
  }

  changed(actor: Actor): void {
    this.events.emit('actor.changed', { matchId: actor.setup.id });
  }

  stopped(actor: Actor, error?: unknown): void {
    const matchId = actor.setup.id;
    if (error !== undefined) {
      this.logger.error('A match failed', error, { matchId });
      this.crashes.set(matchId, (this.crashes.get(matchId) ?? 0) + 1);
    }
    this.remove(actor);
  }

  private send({ record: { state }, connections }: Referee, { shown: events }: Step, run: FrameRun): void {
    const frames = events.map((event) => run.next(event));
    for (const { nodeId } of connections.remote)
      this.bus.signal(nodeId, 'frames', {
        matchId: state.setup.id,
        frames: frames.map((frame) => frame.relayed()),
      });
    this.events.emit('match.advanced', { state, events, frames });
  }

  private async claim(matchId: string): Promise<ActorLocation> {
    const known = this.awaitingRestart.get(matchId);
    const claim = await this.lease.of(matchId).claim(matchId, known !== undefined);
    if (claim.outcome === 'refused') {
      if (claim.owner === this.lease.nodeId) throw interrupted();
      this.awaitingRestart.delete(matchId);
      return claim.owner;
    }
    if (claim.outcome === 'claimed') {
      const log = claim.onlyEntry ? this.logs.ofFirstEntry(claim.onlyEntry) : await this.logs.read(matchId);
      if (log) return this.start(log, claim);
      await this.lease.of(matchId).disown(matchId);
    }
    if (known && (await this.isLost(matchId))) await this.endIfLost(known.setup);
    this.awaitingRestart.delete(matchId);
    return null;
  }

  /**
   * A missing log is not always lost: another node may have finished the match, and its log may have expired
   * since.
   */
  private async isLost(matchId: string): Promise<boolean> {
    if ((await this.logs.withoutLog([matchId])).length === 0) return false;
    return (await this.archive.archivedAmong([matchId]).catch((): string[] => [])).length === 0;
  }

  private async start(
    log: MatchLog & { position: number },
    claim: Claim & { outcome: 'claimed' },
  ): Promise<Actor> {
    const { setup, position } = log;
    const matchId = setup.id;
    const known = this.awaitingRestart.get(matchId);
    const referee = new Referee(await foldRecord(log, nextTurn), this.config.slapCapMs);
    const actor = new Actor(referee, claim.fence, position, this);
    const resumed = claim.tokenBefore !== UNCLAIMED || known !== undefined;
    const rewound = claim.integrity === 'suspect' || position < (known?.position ?? 0);
    const broken = (this.crashes.get(matchId) ?? 0) >= MAX_CRASHES;
    if (rewound) this.logger.warn('Redis has rewound a match', { matchId });
    if (claim.integrity === 'unverifiable') this.rewindReports.allow(actor);
    if (resumed) {
      this.takeovers.inc();
      this.logger.info('Match resumed', { matchId, seq: actor.seq });
      referee.connections.awaitReports(actor.now());
      referee.force(rewound || broken ? 'abandon' : 'resume');
    }
    // If Redis has lost the end of this log, remember that until the match's ending is stored, in case the actor fails
    // again first.
    if (rewound) this.awaitingRestart.set(matchId, { setup, position: Infinity });
    else this.awaitingRestart.delete(matchId);
    this.actors.set(matchId, actor);
    this.events.emit('actor.started', { setup, resumed });
    actor.process();
    return actor;
  }
}
