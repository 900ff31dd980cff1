import { Injectable } from '@nestjs/common';
import type { Match } from '../../core/wire';
import {
  type Caller,
  columnsOf,
  Database,
  insertInto,
  mayOnlyRead,
  newId,
  Problem,
  sql,
  type TicketRow,
  type Transaction,
} from '../../infra';
import { MatchArchive, Matches } from '../../live';
import { assertMayPlayRated } from '../accounts';
import { Lobbies, type Party } from '../lobby';
import { openQueue, type StoredQueue } from '../queues';
import { NEW_RATING, Ratings } from '../ratings';
import { Activities, type Occupant, Seating, type SeatingChange } from '../seating';
import { maintenanceRefusal } from '../server';
import { assertAdmitted, assertFree, assertTakesParty, coolingDown } from './admission';
import type { TicketDto } from './matchmaking.dto';
import { type Carryover, carryoverFrom } from './no-shows';
import { announce, closeTicket, nextExpiry, publicTicket } from './ticket-row';

const TRIES = 4;

export interface Queued {
  ticket: TicketDto;
  isNew: boolean;
}

/** Matches by id, as read before the transaction. Neither a log nor a match that is not archived can be read inside it. */
type Seen = Map<string, { match: Match | null; readySeats?: number[] }>;

type Past = Carryover & { lastTicketAt: number };

interface Player {
  occupant: Occupant;
  past: Past;
}

function stillChanging(): Problem {
  return Problem.unavailable('Your last ticket is still changing.');
}

async function lastTicketOf(tx: Transaction, userId: string): Promise<TicketRow | null> {
  const [row] = await tx.query<TicketRow>(sql`
    SELECT ${columnsOf('Ticket')} FROM "Ticket" WHERE "userId" = ${userId} ORDER BY "createdAt" DESC LIMIT 1`);
  return row ?? null;
}

/** What a player does with a ticket. */
@Injectable()
export class Tickets {
  constructor(
    private readonly database: Database,
    private readonly seating: Seating,
    private readonly activities: Activities,
    private readonly matches: Matches,
    private readonly archive: MatchArchive,
    private readonly ratings: Ratings,
    private readonly lobbies: Lobbies,
  ) {}

  /** With a lobby, its host queues all of its players. */
  async enqueue(userId: string, queue: string, lobby?: string): Promise<Queued> {
    const seen: Seen = new Map();
    const admit = (change: SeatingChange, party: Party | null = null): Promise<Queued | string[]> =>
      this.admit(change, userId, queue, party, seen);
    for (let tries = 0; tries < TRIES; tries++) {
      const outcome = await (lobby === undefined
        ? this.activities.forgettingFinished(userId, () => this.seating.change(admit))
        : this.lobbies.withParty(lobby, userId, admit));
      if (!Array.isArray(outcome)) return outcome;
      for (const matchId of new Set(outcome)) {
        const match = await this.matches.find(matchId);
        const readySeats = match?.result?.reason === 'not_ready' ? await this.readySeatsIn(match) : undefined;
        seen.set(matchId, { match, readySeats });
      }
    }
    throw stillChanging();
  }

  /** Reading a waiting ticket keeps it alive, if the caller could play the match. */
  async poll(id: string, caller: Caller): Promise<TicketDto> {
    const userId = caller.user.id;
    const renewed = mayOnlyRead(caller) ? null : await this.renew(this.database, { id, userId });
    return publicTicket(renewed ?? (await this.find(id, userId)));
  }

  async cancel(id: string, userId: string): Promise<TicketDto> {
    const row = await this.find(id, userId);
    if (row.status !== 'waiting') return publicTicket(row);
    await this.seating.change((change) => closeTicket(change, row, 'cancelled'));
    return publicTicket(await this.find(id, userId));
  }

  /** Gives the ids of the last tickets' matches instead, if those have to be read first. */
  private async admit(
    change: SeatingChange,
    callerId: string,
    name: string,
    party: Party | null,
    seen: Seen,
  ): Promise<Queued | string[]> {
    const [queue, maintenance] = await Promise.all([
      openQueue(change.tx, name),
      maintenanceRefusal(change.tx),
    ]);
    if (party) assertTakesParty(queue, party, callerId);
    const locked = party ? await change.lock(party.userIds) : new Map<string, Occupant>();
    const caller = locked.get(callerId) ?? (await change.lockCaller(callerId));
    const occupants = party ? [...locked.values()] : [caller];
    for (const { user } of occupants) assertAdmitted(user, queue, callerId);
    if (queue.rated) assertMayPlayRated(caller.sanctions);
    if (caller.activity?.type === 'ticket') {
      const waiting = await this.renew(change.tx, { id: caller.activity.id, queue: name });
      if (waiting) return { ticket: publicTicket(waiting), isNew: false };
    }
    for (const occupant of occupants) assertFree(occupant, party, callerId);
    if (maintenance) throw maintenance;

    const players: Player[] = [];
    const unread: string[] = [];
    for (const occupant of occupants) {
      const past = await this.pastOf(change.tx, occupant.user.id, name, seen);
      if (typeof past === 'string') unread.push(past);
      else if (past.cooldownMs > 0) throw coolingDown(occupant.user, past.cooldownMs, callerId);
      else players.push({ occupant, past });
    }
    if (unread.length > 0) return unread;
    const rows = await this.issue(change, queue, players, party?.lobbyId ?? null);
    return { ticket: publicTicket(rows.find(({ userId }) => userId === callerId) as TicketRow), isNew: true };
  }

  /** Nobody is held to be a no-show in a match whose log has been deleted. */
  private readySeatsIn({ id, seats }: Match): Promise<number[]> {
    return this.matches.readySeats(id).catch((error: unknown) => {
      if (error instanceof Problem && error.status === 410) return seats.map(({ seat }) => seat);
      throw error;
    });
  }

  /** Gives the id of the last ticket's match instead, if that has to be read first. */
  private async pastOf(tx: Transaction, userId: string, queue: string, seen: Seen): Promise<Past | string> {
    const last = await lastTicketOf(tx, userId);
    if (last?.status === 'waiting') throw stillChanging();
    const read = seen.get(last?.matchId ?? '');
    let match = read?.match ?? null;
    if (last?.matchId) {
      const { matchId } = last;
      match ??= (await this.archive.find(matchId, tx))?.match ?? null;
      const isUnread = match?.result?.reason === 'not_ready' ? !read?.readySeats : !match && !read;
      if (isUnread || match?.status === 'starting') return matchId;
    }
    const carryover = carryoverFrom(last, match, queue, Date.now(), read?.readySeats);
    return { ...carryover, lastTicketAt: last?.createdAt.getTime() ?? 0 };
  }

  private async issue(
    change: SeatingChange,
    queue: StoredQueue,
    players: readonly Player[],
    lobbyId: string | null,
  ): Promise<TicketRow[]> {
    const now = Date.now();
    const waitedMs = Math.min(...players.map(({ past }) => past.waitedMs));
    const rows: TicketRow[] = [];
    for (const { occupant, past } of players) {
      const userId = occupant.user.id;
      const row: TicketRow = {
        id: newId('tkt'),
        userId,
        queue: queue.name,
        queueVersion: queue.version,
        lobbyId,
        status: 'waiting',
        version: 1,
        rating: queue.rated ? await this.ratings.valueOf(userId, queue.name, change.tx) : NEW_RATING,
        noShows: past.noShows,
        noShowAt: past.noShowAt,
        absent: false,
        matchId: null,
        // Keeps a user's tickets in order, whatever the clock of the node that made the last.
        createdAt: new Date(Math.max(now, past.lastTicketAt + 1)),
        waitingSince: new Date(now - waitedMs),
        expiresAt: nextExpiry(),
      };
      change.tx.queryWithCommit(insertInto('Ticket', row));
      const activity = { type: 'ticket', id: row.id } as const;
      if (lobbyId === null) change.occupy(occupant, activity);
      else await change.move(userId, activity);
      announce(change, row);
      rows.push(row);
    }
    return rows;
  }

  private async renew(
    tx: Transaction,
    where: { id: string; userId?: string; queue?: string },
  ): Promise<TicketRow | undefined> {
    const data = { expiresAt: nextExpiry(), absent: false };
    return (await tx.ticket.updateManyAndReturn({ where: { ...where, status: 'waiting' }, data }))[0];
  }

  private async find(id: string, userId: string): Promise<TicketRow> {
    const row = await this.database.ticket.findUnique({ where: { id, userId } });
    if (!row) throw Problem.notFound('ticket');
    return row;
  }
}
