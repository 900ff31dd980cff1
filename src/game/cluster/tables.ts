import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { MatchSetup } from '../../engine';
import { Log } from '../../platform/log';
import { Metrics } from '../../platform/ops/metrics';
import { Config } from '../../platform/settings';
import { forEachInSlices } from '../../platform/slices';
import type { MatchEvent } from '../../protocol';
import { Actor, type Host, interrupted } from '../actor/actor';
import { MatchRecord } from '../actor/record';
import { Referee, type Step } from '../actor/referee';
import { type Frame, frameOf } from '../feed/frame';
import { Appender } from '../store/appender';
import { EndedMatches } from '../store/ended-matches';
import { Journal, UNCLAIMED } from '../store/journal';
import { Disputes } from './disputes';
import { Lease } from './lease';
import { NodeBus } from './node-bus';

/** A match whose actor throws this often would go on doing so for ever, and is ended. */
const MOST_CRASHES = 3;

/** Where a match runs: here, on the node with this id, or nowhere. */
export type Whereabouts = Actor | string | null;

export interface TableListener {
  /** An actor has started: for a new match, or after a takeover or an outage. */
  opened?(actor: Actor, resumed: boolean): void;
  frames?(matchId: string, frames: readonly Frame[]): void;
  events?(setup: MatchSetup, events: readonly MatchEvent[]): void;
  presence?(matchId: string, connected: boolean[]): void;
  ended?(record: MatchRecord): void;
}

function framesOf({ shown }: Step): Frame[] {
  return shown.map((event) => frameOf(event));
}

/** The matches that run on this node. */
@Injectable()
export class Tables {
  readonly actors = new Map<string, Actor>();
  /** Matches whose actor had to stop, and how long their logs were known to be. */
  readonly stranded = new Map<string, { setup: MatchSetup; position: number }>();
  readonly disputes = new Disputes();
  private readonly opening = new Map<string, Promise<Whereabouts>>();
  private readonly crashes = new LRUCache<string, number>({ max: 1_000 });
  private readonly listeners: TableListener[] = [];
  private readonly host: Host;
  private readonly raceWaits;
  private readonly takeovers;

  constructor(
    private readonly lease: Lease,
    private readonly journal: Journal,
    private readonly ended: EndedMatches,
    private readonly bus: NodeBus,
    private readonly config: Config,
    private readonly log: Log,
    appender: Appender,
    metrics: Metrics,
  ) {
    this.host = {
      append: (append): void => appender.append(append),
      holdsLease: (): boolean => lease.held,
      publish: (actor, step): void => this.publish(actor, step),
      announcePresence: (actor, connected): void => this.announcePresence(actor, connected),
      stopped: (actor, error): void => this.remove(actor, error),
    };
    metrics.gauge('matches', 'Matches that run on this node.', () => this.actors.size);
    this.takeovers = metrics.counter(
      'takeovers_total',
      'Matches resumed here after a takeover or an outage.',
    );
    const buckets = [0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5];
    this.raceWaits = metrics.histogram(
      'race_wait_seconds',
      'From the first slap of a race to its ruling.',
      buckets,
    );
  }

  listen(listener: TableListener): void {
    this.listeners.push(listener);
  }

  /** Called on the owning node after each stored step that players hear of. Keep it quick. */
  onEvents(events: (setup: MatchSetup, events: readonly MatchEvent[]) => void): void {
    this.listen({ events });
  }

  /** Asks Redis who owns the match, and starts it here if that is this node or nobody. */
  open(matchId: string): Promise<Whereabouts> {
    const actor = this.actors.get(matchId);
    if (!this.lease.held) return Promise.reject(interrupted());
    if (actor) return Promise.resolve(actor);
    const opening =
      this.opening.get(matchId) ?? this.claim(matchId).finally(() => this.opening.delete(matchId));
    this.opening.set(matchId, opening);
    return opening;
  }

  /** Stops an actor. Unless its match has ended, it is folded again as soon as Redis allows. */
  remove(actor: Actor, error?: unknown): void {
    const { setup, position } = actor;
    const { record } = actor.referee;
    actor.stop();
    if (this.actors.get(setup.id) !== actor) return;
    this.actors.delete(setup.id);
    if (error !== undefined) {
      this.log.error('A match failed', error, { matchId: setup.id });
      this.crashes.set(setup.id, (this.crashes.get(setup.id) ?? 0) + 1);
    }
    if (record.state.status !== 'ended') {
      if (!this.stranded.has(setup.id)) this.stranded.set(setup.id, { setup, position });
      return;
    }
    this.stranded.delete(setup.id);
    this.log.info('Match ended', { matchId: setup.id, reason: record.state.result?.reason });
    for (const listener of this.listeners) listener.ended?.(record);
  }

  /** Ends a match as `server_error` if it has no log. It is never dealt again. */
  async bury(setup: MatchSetup): Promise<void> {
    const referee = new Referee(new MatchRecord(setup), this.config.slapCapMs);
    referee.demand('abandon');
    const step = referee.next(Math.max(Date.now(), setup.createdAt));
    if (!step || !(await this.journal.createEnded(setup, step.events))) return;
    this.log.warn('Redis has lost a match', { matchId: setup.id });
    const actor = this.actors.get(setup.id);
    if (actor) this.remove(actor);
    this.announce(setup, step, framesOf(step));
  }

  /** While this node was away, another may have finished the match, and its log may have expired. */
  private async buryUnlessArchived(setup: MatchSetup): Promise<void> {
    if ((await this.journal.withoutLog([setup.id])).length === 0) return;
    const archived = await this.ended.archivedAmong([setup.id]).catch((): string[] => []);
    if (archived.length === 0) await this.bury(setup);
  }

  private async claim(matchId: string): Promise<Whereabouts> {
    const known = this.stranded.get(matchId);
    const claim = await this.lease.claim(matchId, known !== undefined);
    const log = claim && 'fence' in claim ? await this.journal.read(matchId) : null;
    if (!claim || !('fence' in claim) || !log) {
      const owner = claim && 'owner' in claim ? claim.owner : null;
      if (owner === this.lease.nodeId) throw interrupted();
      if (claim && !owner) await this.lease.disown(matchId);
      if (known && !owner) await this.buryUnlessArchived(known.setup);
      this.stranded.delete(matchId);
      return owner;
    }

    const record = new MatchRecord(log.setup);
    await forEachInSlices(log.events, (event) => record.apply(event));
    const actor = new Actor(new Referee(record, this.config.slapCapMs), claim.fence, log.position, this.host);
    const resumed = claim.tokenBefore !== UNCLAIMED || known !== undefined;
    const rewound = claim.standing === 'suspect' || log.position < (known?.position ?? 0);
    const broken = (this.crashes.get(matchId) ?? 0) >= MOST_CRASHES;
    if (rewound) this.log.warn('Redis has rewound a match', { matchId });
    if (claim.standing === 'unwitnessed') this.disputes.allow(actor);
    if (resumed) {
      this.takeovers.inc();
      this.log.info('Match resumed', { matchId, seq: actor.seq });
      actor.referee.attendance.startRollCall(actor.now());
      actor.referee.demand(rewound || broken ? 'abandon' : 'resume');
    }
    // What is known of a rewound log is kept until its end is stored, so that a second failure cannot hide it.
    if (rewound) this.stranded.set(matchId, { setup: log.setup, position: Infinity });
    else this.stranded.delete(matchId);
    this.actors.set(matchId, actor);
    for (const listener of this.listeners) listener.opened?.(actor, resumed);
    actor.pump();
    return actor;
  }

  private publish(actor: Actor, step: Step): void {
    const { setup } = actor;
    const frames = framesOf(step);
    for (const { nodeId } of actor.referee.attendance.remote) {
      this.bus.tell(nodeId, 'frames', { matchId: setup.id, texts: frames.map(({ text }) => text) });
    }
    if (step.raceOpenedAt !== null) this.raceWaits.observe((actor.now() - step.raceOpenedAt) / 1000);
    this.announce(setup, step, frames);
  }

  private announce(setup: MatchSetup, step: Step, frames: readonly Frame[]): void {
    for (const listener of this.listeners) {
      listener.frames?.(setup.id, frames);
      listener.events?.(setup, step.shown);
    }
  }

  private announcePresence(actor: Actor, connected: boolean[]): void {
    const matchId = actor.setup.id;
    for (const { nodeId } of actor.referee.attendance.remote)
      this.bus.tell(nodeId, 'presence', { matchId, connected });
    for (const listener of this.listeners) listener.presence?.(matchId, connected);
  }
}
