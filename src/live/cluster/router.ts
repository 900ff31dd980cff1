import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { HANDICAP_RANGE, RULE_RANGES } from '../../core/engine';
import type { Answer, MatchCommand } from '../../core/referee';
import type { Match } from '../../core/wire';
import { OnSignal, Problem, type Signals } from '../../infra';
import { Actor, interrupted } from '../actor/actor';
import type { Progress, Watch } from '../feeds/feed';
import { type ActorLocation, ActorRegistry } from './actor-registry';
import { Lease } from './lease';
import { NodeBus } from './node-bus';

const READ_WAIT_MS = 2_500;

/** How long a slap or a pause can be held by an open race, with the largest handicap. */
const RACE_WAIT_MS = HANDICAP_RANGE.max + READ_WAIT_MS;

/** How long a play can be held: first by the longest pace, and then by a race. */
const PLAY_WAIT_MS = RULE_RANGES.paceMs.max + RACE_WAIT_MS;

const WAITS_MS: Partial<Record<MatchCommand['type'], number>> = {
  play: PLAY_WAIT_MS,
  slap: RACE_WAIT_MS,
  pause: RACE_WAIT_MS,
};

/** While a match moves to another node, a snapshot is retried here, which is quicker than having the client retry. */
const HANDOVER = { waitMs: 400, retryMs: 40 };

function reportTo(actor: Actor, from: string | null, { links, seq, stallMs }: Watch): Progress {
  actor.reportReaders(from, links, seq, stallMs);
  return { seq: actor.seq, connected: actor.referee.connections.connected() };
}

/** Reaches a match's actor on whichever node it runs. A null result means that it runs nowhere. */
@Injectable()
export class Router {
  private readonly owners = new LRUCache<string, string>({ max: 20_000 });

  constructor(
    private readonly registry: ActorRegistry,
    private readonly lease: Lease,
    private readonly bus: NodeBus,
  ) {
    bus.handle('command', async ({ matchId, userId, command }) => {
      const actor = this.running(matchId) ?? (await this.openHere(matchId));
      return actor && actor.send(userId, command, true);
    });
    bus.handle('snapshot', async ({ matchId, watch }, from) => {
      const actor = this.running(matchId) ?? (await this.openHere(matchId));
      if (actor && watch) reportTo(actor, from, watch);
      return actor && actor.snapshot();
    });
    bus.handle('dispute', ({ matchId, userId, seq }) => {
      const actor = this.running(matchId);
      return Promise.resolve(actor ? registry.rewindReports.add(actor, userId, seq) : null);
    });
    bus.handle('watch', (watches, from) => {
      const progress = watches.map((watch) => {
        const actor = this.running(watch.matchId);
        return actor ? reportTo(actor, from, watch) : null;
      });
      return Promise.resolve(progress);
    });
  }

  @OnSignal('matches.adopted')
  updateOwners({ nodeId, matchIds }: Signals['matches.adopted']): void {
    for (const matchId of matchIds) {
      if (nodeId === this.lease.nodeId) this.owners.delete(matchId);
      else this.owners.set(matchId, nodeId);
    }
  }

  /** The match's actor, if it runs here and may be trusted. */
  running(matchId: string): Actor | undefined {
    return this.lease.of(matchId).held ? this.registry.actors.get(matchId) : undefined;
  }

  command(matchId: string, userId: string, command: MatchCommand): Promise<Answer | null> {
    const waitMs = WAITS_MS[command.type] ?? READ_WAIT_MS;
    // A slap is a race, and a play is not.
    const mayWait = command.type === 'play';
    return this.reach(
      matchId,
      (actor) => actor.send(userId, command),
      (nodeId) => this.bus.request(nodeId, 'command', { matchId, userId, command }, waitMs, mayWait),
    );
  }

  /** With `watch`, the owner knows of this node's readers before it takes the snapshot. */
  async snapshot(matchId: string, watch?: () => Watch): Promise<Match | null> {
    const giveUpAt = performance.now() + HANDOVER.waitMs;
    for (;;) {
      try {
        return await this.askForSnapshot(matchId, watch);
      } catch (error) {
        const passing = error instanceof Problem && error.status === 503 && this.lease.of(matchId).held;
        if (!passing || performance.now() > giveUpAt) throw error;
        await sleep(HANDOVER.retryMs);
      }
    }
  }

  reportRewind(matchId: string, userId: string, seq: number): Promise<boolean | null> {
    return this.reach(
      matchId,
      (actor) => this.registry.rewindReports.add(actor, userId, seq),
      (nodeId) => this.bus.request(nodeId, 'dispute', { matchId, userId, seq }, READ_WAIT_MS),
    );
  }

  /**
   * Reports this node's readers, in one message to each owner. `onProgress` gets each match's progress,
   * or null if it runs nowhere, and is not called for a match that cannot be reached just now.
   */
  async watch<Watcher extends { matchId: string; watch(): Watch }>(
    watchers: readonly Watcher[],
    onProgress: (watcher: Watcher, progress: Progress | null) => void,
  ): Promise<void> {
    const byOwner = new Map<string, Watcher[]>();
    const sort = async (watcher: Watcher): Promise<void> => {
      const place = await this.locate(watcher.matchId);
      if (typeof place !== 'string') onProgress(watcher, place && reportTo(place, null, watcher.watch()));
      else if (!byOwner.get(place)?.push(watcher)) byOwner.set(place, [watcher]);
    };
    const ask = async ([nodeId, group]: [string, Watcher[]]): Promise<void> => {
      const watches = group.map((watcher) => watcher.watch());
      const answers = await this.bus.request(nodeId, 'watch', watches, READ_WAIT_MS).catch(() => []);
      group.forEach((watcher, index) => {
        const progress = answers[index];
        if (progress) onProgress(watcher, progress);
        else this.owners.delete(watcher.matchId);
      });
    };
    const away = watchers.filter((watcher) => {
      const actor = this.running(watcher.matchId);
      if (actor) onProgress(watcher, reportTo(actor, null, watcher.watch()));
      return !actor;
    });
    await Promise.allSettled(away.map(sort));
    await Promise.all([...byOwner].map(ask));
  }

  private askForSnapshot(matchId: string, watch?: () => Watch): Promise<Match | null> {
    return this.reach(
      matchId,
      (actor) => {
        if (watch) reportTo(actor, null, watch());
        return actor.snapshot();
      },
      (nodeId) => this.bus.request(nodeId, 'snapshot', { matchId, watch: watch?.() ?? null }, READ_WAIT_MS),
    );
  }

  private async openHere(matchId: string): Promise<Actor | null> {
    const place = await this.registry.open(matchId);
    return place instanceof Actor ? place : null;
  }

  private async locate(matchId: string): Promise<ActorLocation> {
    const known = this.running(matchId) ?? this.owners.get(matchId);
    if (known instanceof Actor || (known && !this.lease.hasLapsed(known))) return known;
    const place = await this.registry.open(matchId);
    if (typeof place === 'string') this.owners.set(matchId, place);
    return place;
  }

  private async reach<Result>(
    matchId: string,
    here: (actor: Actor) => Result | Promise<Result>,
    there: (nodeId: string) => Promise<Result | null>,
  ): Promise<Result | null> {
    // A node that says "not here" has done nothing, so asking again is safe.
    for (let tries = 0; tries < 3; tries++) {
      const place = await this.locate(matchId);
      if (typeof place !== 'string') return place && here(place);
      let result: Result | null;
      try {
        result = await there(place);
      } catch (problem) {
        if ((problem as { status?: number }).status === 503) this.owners.delete(matchId);
        throw problem;
      }
      if (result !== null) return result;
      this.owners.delete(matchId);
    }
    throw interrupted();
  }
}
