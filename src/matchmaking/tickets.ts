import { Injectable } from '@nestjs/common';
import { assertMayPlayRated } from '../accounts';
import { queueNamed } from '../catalog';
import { Matches } from '../game';
import {
  columnsOf,
  Database,
  insertInto,
  newId,
  prepared,
  Problem,
  type TicketRow,
  type Transaction,
} from '../platform';
import type { Match, Ticket, User } from '../protocol';
import { Activities, alreadyBusy, Seating, type SeatingChange } from '../seating';
import { Ratings } from '../stats';
import { carryoverFrom } from './no-shows';
import { announce, closeTicket, nextExpiry, publicTicket } from './ticket-row';

const TRIES = 3;

export interface Queued {
  ticket: Ticket;
  isNew: boolean;
}

/** What is read about a player before the transaction that queues them. */
interface Background {
  last: TicketRow | null;
  match: Match | null;
  rating: number;
}

async function lastTicketOf(tx: Transaction, userId: string): Promise<TicketRow | null> {
  const [row] = await prepared<TicketRow>(tx)`
    SELECT ${columnsOf('Ticket')} FROM "Ticket" WHERE "userId" = ${userId} ORDER BY "createdAt" DESC LIMIT 1`;
  return row ?? null;
}

function assertAdmitted({ kind }: User, queue: string): void {
  const admits = queueNamed(queue)?.admits ?? [];
  if (admits.includes(kind)) return;
  const detail = `The queue ${queue} is for ${admits.join(' and ')} users, and you are a ${kind} user.`;
  throw Problem.forbidden(detail, 'not_admitted');
}

function coolingDown(retryAfterMs: number): Problem {
  const detail = `You missed your last match. You may queue again in ${Math.ceil(retryAfterMs / 1000)} s.`;
  return Problem.conflict('queue_cooldown', detail, { retryAfterMs });
}

/** What a player does with a ticket. */
@Injectable()
export class Tickets {
  constructor(
    private readonly database: Database,
    private readonly seating: Seating,
    private readonly activities: Activities,
    private readonly matches: Matches,
    private readonly ratings: Ratings,
  ) {}

  async enqueue(userId: string, queue: string): Promise<Queued> {
    for (let tries = 0; tries < TRIES; tries++) {
      const last = await lastTicketOf(this.database, userId);
      const match = last?.matchId ? await this.matches.find(last.matchId) : null;
      const background = { last, match, rating: await this.ratings.valueOf(userId, queue) };
      const queued = await this.activities.forgettingFinished(userId, () =>
        this.seating.change((change) => this.admit(change, userId, queue, background)),
      );
      if (queued) return queued;
    }
    throw Problem.unavailable('Your last ticket is still changing.');
  }

  /** Reading a waiting ticket keeps it alive. */
  async poll(id: string, userId: string): Promise<Ticket> {
    const row = (await this.renew(this.database, { id, userId })) ?? (await this.find(id, userId));
    return publicTicket(row);
  }

  async cancel(id: string, userId: string): Promise<Ticket> {
    const row = await this.find(id, userId);
    if (row.status !== 'waiting') return publicTicket(row);
    await this.seating.change((change) => closeTicket(change, row, 'cancelled'));
    return publicTicket(await this.find(id, userId));
  }

  /** Null if the background went out of date before the lock was taken. */
  private async admit(
    change: SeatingChange,
    userId: string,
    queue: string,
    { last, match, rating }: Background,
  ): Promise<Queued | null> {
    // These run in order, so the ticket is read under the lock.
    const [occupant, latest] = await Promise.all([
      change.lockCaller(userId),
      lastTicketOf(change.tx, userId),
    ]);
    assertAdmitted(occupant.user, queue);
    if (queueNamed(queue)?.rated) assertMayPlayRated(occupant.sanctions);
    if (occupant.activity) {
      const waiting = await this.renew(change.tx, { id: occupant.activity.id, queue });
      if (!waiting) throw alreadyBusy(occupant.activity);
      return { ticket: publicTicket(waiting), isNew: false };
    }
    const isOpen = last?.status === 'waiting' || match?.status === 'starting';
    if (isOpen || latest?.id !== last?.id) return null;

    const now = Date.now();
    const { noShows, noShowAt, cooldownMs, waitedMs } = carryoverFrom(last, match, queue, now);
    if (cooldownMs > 0) throw coolingDown(cooldownMs);
    const id = newId('tkt');
    const insert = insertInto('Ticket', {
      id,
      userId,
      queue,
      rating,
      noShows,
      noShowAt,
      // Keeps a user's tickets in order, whatever the clock of the node that made the last.
      createdAt: new Date(Math.max(now, (last?.createdAt.getTime() ?? 0) + 1)),
      waitingSince: new Date(now - waitedMs),
      expiresAt: nextExpiry(),
    });
    const [rows] = await Promise.all([
      prepared<TicketRow>(change.tx)`${insert} RETURNING ${columnsOf('Ticket')}`,
      change.occupy(occupant, { type: 'ticket', id }),
    ]);
    const [row] = rows as [TicketRow];
    announce(change, row);
    return { ticket: publicTicket(row), isNew: true };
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
