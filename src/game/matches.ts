import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type MatchSetup, initialState, publicMatch } from '../engine';
import { Chores } from '../platform/chores';
import { isDatabaseOutage } from '../platform/prisma/outage';
import { Problem } from '../platform/problem';
import type { Match } from '../protocol';
import { interrupted } from './actor/actor';
import type { MatchRecord } from './actor/record';
import { type Answer, type Answers, matchEnded, notSeated, type PlayerCommand } from './actor/requests';
import { Lease } from './cluster/lease';
import type { Watch } from './cluster/node-bus';
import { Router } from './cluster/router';
import { Tables } from './cluster/tables';
import type { Frame } from './feed/frame';
import { EndedMatches } from './store/ended-matches';
import { Journal, type MatchLog } from './store/journal';
import { Recaps } from './store/recaps';

/** Any match by its id, live or ended, from any node. */
@Injectable()
export class Matches {
  /** The slaps that lost the last race are still on their way when a match ends. */
  private readonly justEnded = new LRUCache<string, MatchRecord>({ max: 200 });

  constructor(
    private readonly router: Router,
    private readonly tables: Tables,
    private readonly lease: Lease,
    private readonly journal: Journal,
    private readonly recaps: Recaps,
    private readonly ended: EndedMatches,
    private readonly chores: Chores,
  ) {
    tables.listen({ ended: (record) => void this.justEnded.set(record.state.setup.id, record) });
  }

  async create(setup: MatchSetup): Promise<Match> {
    if (!this.lease.held) throw Problem.unavailable('This node cannot start matches just now.');
    await this.journal.create(setup, this.lease.placeMatch());
    // The first question starts the actor. If it is lost, the next one or the owner's own search does.
    this.chores.background('start a match', this.router.snapshot(setup.id));
    return publicMatch(
      initialState(setup),
      setup.users.map((user) => user.houseBot !== null),
    );
  }

  /** The one command path: REST and sockets call this, and it ends at the same `Actor.send` as house bots do. */
  command<Command extends PlayerCommand>(
    matchId: string,
    userId: string,
    command: Command,
  ): Promise<Answers[Command['type']]> {
    const answer =
      this.router.running(matchId)?.send(userId, command) ?? this.commandElsewhere(matchId, userId, command);
    return answer as Promise<Answers[Command['type']]>;
  }

  async find(matchId: string, watch?: () => Watch): Promise<Match | null> {
    try {
      return (await this.router.snapshot(matchId, watch)) ?? (await this.findEnded(matchId));
    } catch (error) {
      // An archived match needs no Redis. With the lease held, Redis is there and the match is only changing hands.
      const stored =
        error instanceof Problem && !this.lease.held && (await this.ended.stored(matchId).catch(() => null));
      if (stored && stored.match) return stored.match;
      throw error;
    }
  }

  async get(matchId: string, watch?: () => Watch): Promise<Match> {
    const match = await this.find(matchId, watch);
    if (!match) throw Problem.notFound('match');
    return match;
  }

  /** The private log. Never show it to anyone before its last event is `ended`. */
  log(matchId: string): Promise<MatchLog | null> {
    return this.ended.log(matchId);
  }

  /** The frames past `after`, up to the seq `until`, which the match must have reached. */
  async frames(matchId: string, after: number, until: number): Promise<Frame[]> {
    if (until <= after) return [];
    const live = await this.recaps.frames(matchId, after, until).catch((): Frame[] => []);
    if (live.length === until - after) return live;
    const folded = await this.ended.fold(matchId);
    if (!folded) throw interrupted();
    return folded.frames.slice(after, until);
  }

  withoutLog(matchIds: readonly string[]): Promise<string[]> {
    return this.journal.withoutLog(matchIds);
  }

  /** Sees to it that a seated match runs somewhere, or else ends it as `server_error`. */
  async keepAlive(setup: MatchSetup): Promise<void> {
    await this.tables.bury(setup);
    await this.router.snapshot(setup.id);
  }

  private async commandElsewhere(matchId: string, userId: string, command: PlayerCommand): Promise<Answer> {
    const live = this.justEnded.has(matchId) ? null : await this.router.command(matchId, userId, command);
    if (live) return live;
    const record = this.justEnded.get(matchId) ?? (await this.ended.fold(matchId))?.record;
    if (!record) throw (await this.find(matchId)) ? matchEnded() : Problem.notFound('match');
    const seat = record.seatOf(userId);
    const repeat = record.answerTo(seat, command);
    if (seat < 0 || !repeat) throw seat < 0 ? notSeated() : matchEnded();
    return repeat;
  }

  private async findEnded(matchId: string): Promise<Match | null> {
    const stored = await this.ended.stored(matchId).catch((error: unknown) => {
      if (!isDatabaseOutage(error)) throw error;
      return undefined;
    });
    if (stored === null) return null;
    if (stored?.match) return stored.match;

    // Seated, not archived and not running: it has only just ended, or Redis has lost it.
    let record = this.justEnded.get(matchId) ?? (await this.ended.fold(matchId))?.record;
    if (!record && stored) {
      await this.tables.bury(stored.setup);
      record = (await this.ended.fold(matchId))?.record;
    }
    if (!record) throw interrupted();
    return publicMatch(record.state);
  }
}
