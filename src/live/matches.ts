import { Injectable } from '@nestjs/common';
import { initialState, type MatchSetup, publicMatch } from '../core/engine';
import {
  type Answer,
  type Answers,
  isHostCommand,
  type MatchCommand,
  type PlayerCommand,
} from '../core/referee';
import type { Match, Seat } from '../core/wire';
import { BackgroundJobs, DeletedUsers, isDatabaseOutage, Problem } from '../infra';
import { interrupted, type LocalMatch } from './actor/actor';
import { matchEnded, notSeated } from './actor/commands';
import { EndedMatches } from './archive/ended-matches';
import { MatchArchive } from './archive/match-archive';
import { ActorRegistry } from './cluster/actor-registry';
import { Lease } from './cluster/lease';
import type { PlayersByNode } from './cluster/placement';
import { Router } from './cluster/router';
import type { Watch } from './feeds/feed';
import type { Frame } from './feeds/frame';
import { FrameRebuilder } from './feeds/frame-rebuilder';
import { LogStore } from './log/log-store';
import { type MatchPlan, newSetup } from './setup';

const HOST_COMMANDS = { pause: 'pause', resume: 'unpause', callOff: 'callOff' } as const;

/** Whether a seat's player is done with the match. Only then can the account be deleted. */
function isFree(match: Match, seat: Seat): boolean {
  return match.status === 'ended' || seat.status === 'left';
}

/** How the rest of the server reaches a match: by its id, live or ended, on whichever node. */
@Injectable()
export class Matches {
  /** The nodes that `newSetup` has chosen. */
  private readonly placed = new WeakMap<MatchSetup, string>();

  constructor(
    private readonly router: Router,
    private readonly registry: ActorRegistry,
    private readonly lease: Lease,
    private readonly logs: LogStore,
    private readonly rebuilder: FrameRebuilder,
    private readonly ended: EndedMatches,
    private readonly archive: MatchArchive,
    private readonly deleted: DeletedUsers,
    private readonly jobs: BackgroundJobs,
  ) {}

  /** How many matches run on this node. */
  get localCount(): number {
    return this.registry.actors.size;
  }

  /** This node's id, and those of all the nodes that hold a lease. */
  get nodeIds(): { own: string; live: string[] } {
    return { own: this.lease.nodeId, live: this.lease.liveNodes };
  }

  /** The match, if it runs on this node. */
  local(matchId: string): LocalMatch | undefined {
    return this.registry.actors.get(matchId);
  }

  /** A planned match with its secret seed, and an id that says where it will be stored. It also gets its node. */
  newSetup(plan: MatchPlan, players: PlayersByNode): MatchSetup {
    const { matchId, nodeId } = this.lease.placeMatch(players);
    const setup = newSetup(plan, matchId);
    this.placed.set(setup, nodeId);
    return setup;
  }

  async create(setup: MatchSetup): Promise<Match> {
    if (!this.lease.of(setup.id).held) throw Problem.unavailable('This node cannot start matches just now.');
    await this.logs.create(setup, this.placed.get(setup) ?? this.lease.nodeId);
    // The first request starts the actor. If it is lost, the next one or the owner's own search does.
    this.jobs.run('start a match', this.router.snapshot(setup.id));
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

  /** Carries out a host's order, and gives the match after it. The caller checks that it comes from the host. */
  async direct(matchId: string, order: keyof typeof HOST_COMMANDS): Promise<Match> {
    const command = { type: HOST_COMMANDS[order] };
    await (this.router.running(matchId)?.send('', command) ?? this.commandElsewhere(matchId, '', command));
    return this.get(matchId);
  }

  async find(matchId: string, watch?: () => Watch): Promise<Match | null> {
    try {
      const match = await this.router.snapshot(matchId, watch);
      if (!match) return await this.findEnded(matchId);
      return match.seats.some((seat) => isFree(match, seat)) ? await this.withoutDeletedNames(match) : match;
    } catch (error) {
      // An archived match needs no Redis. With the lease held, Redis is there and the match is only changing hands.
      const stored =
        error instanceof Problem &&
        !this.lease.of(matchId).held &&
        (await this.archive.find(matchId).catch(() => null));
      if (stored && stored.match) return stored.match;
      throw error;
    }
  }

  async get(matchId: string, watch?: () => Watch): Promise<Match> {
    const match = await this.find(matchId, watch);
    if (!match) throw await this.archive.missing(matchId);
    return match;
  }

  /** The frames past `after`, up to the seq `until`, which the match must have reached. */
  async frames(matchId: string, after: number, until: number): Promise<Frame[]> {
    if (until <= after) return [];
    const live = await this.rebuilder.frames(matchId, after, until).catch((): Frame[] => []);
    if (live.length === until - after) return live;
    const folded = await this.ended.fold(matchId);
    if (folded) return folded.frames(after, until);
    await this.ended.assertLogKept(matchId);
    throw interrupted();
  }

  /** Sees to it that a seated match runs somewhere, or else ends it as `server_error`. */
  async keepAlive(setup: MatchSetup): Promise<void> {
    await this.registry.endIfLost(setup);
    await this.router.snapshot(setup.id);
  }

  private async commandElsewhere(matchId: string, userId: string, command: MatchCommand): Promise<Answer> {
    const live = this.registry.justEnded.has(matchId)
      ? null
      : await this.router.command(matchId, userId, command);
    if (live) return live;
    const record = this.registry.justEnded.get(matchId) ?? (await this.ended.fold(matchId))?.record;
    if (!record) throw (await this.find(matchId)) ? matchEnded() : await this.archive.missing(matchId);
    const seat = record.seatOf(userId);
    if (seat < 0 && !isHostCommand(command)) throw notSeated();
    const repeat = record.answerTo(seat, command);
    if (!repeat) throw matchEnded();
    return repeat;
  }

  /** The seats of an ended match that had got ready, as its log records. */
  async readySeats(matchId: string): Promise<number[]> {
    const record = this.registry.justEnded.get(matchId) ?? (await this.ended.fold(matchId))?.record;
    if (record) return record.state.seats.flatMap(({ ready }, seat) => (ready ? seat : []));
    await this.ended.assertLogKept(matchId);
    throw interrupted();
  }

  private async findEnded(matchId: string): Promise<Match | null> {
    const stored = await this.archive.find(matchId).catch((error: unknown) => {
      if (!isDatabaseOutage(error)) throw error;
      return undefined;
    });
    if (stored === null) return null;
    if (stored?.match) return stored.match;

    // Seated, not archived and not running: it has only just ended, or Redis has lost it.
    let record = this.registry.justEnded.get(matchId) ?? (await this.ended.fold(matchId))?.record;
    if (!record && stored) {
      await this.registry.endIfLost(stored.setup);
      record = (await this.ended.fold(matchId))?.record;
    }
    if (!record) throw interrupted();
    return this.withoutDeletedNames(publicMatch(record.state));
  }

  /** An actor and a log in Redis keep the names that the match started with. The archive keeps none. */
  private async withoutDeletedNames(match: Match): Promise<Match> {
    const seats = match.seats.map(async (seat) =>
      isFree(match, seat) ? { ...seat, user: await this.deleted.redact(seat.user) } : seat,
    );
    return { ...match, seats: await Promise.all(seats) };
  }
}
