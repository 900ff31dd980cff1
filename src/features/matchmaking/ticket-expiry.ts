import { Injectable } from '@nestjs/common';
import { Database, Every, OnSignal, Purge, type Signals, type Sql, sql, type TicketRow } from '../../infra';
import { openQueues } from '../queues';
import { Presence, Seating } from '../seating';
import { closeTicket, LEFT_LOBBY, nextExpiry } from './ticket-row';

const EXPIRE_EVERY_MS = 2_000;
const EXPIRE_AT_ONCE = 500;
const KEPT_MS = 86_400_000;

/** Keeps attended tickets alive, expires the others, and deletes old ones. */
@Injectable()
export class TicketExpiry {
  constructor(
    private readonly database: Database,
    private readonly seating: Seating,
    private readonly presence: Presence,
  ) {}

  @Every(EXPIRE_EVERY_MS)
  async expire(): Promise<void> {
    const due = await this.database.ticket.findMany({
      where: { status: 'waiting', expiresAt: { lte: new Date() } },
      take: EXPIRE_AT_ONCE,
    });
    for (const row of due) await this.seating.change((change) => closeTicket(change, row, 'expired'));
  }

  /** Cancels the tickets whose queue has changed or gone, and those of a party that somebody has left. */
  @Every(EXPIRE_EVERY_MS)
  async cancelOutdated(): Promise<void> {
    const outdated = await this.database.query<Pick<TicketRow, 'id' | 'userId' | 'lobbyId'>>(sql`
      SELECT t.id, t."userId", t."lobbyId" FROM "Ticket" t JOIN "Queue" q ON q.name = t.queue
      WHERE t.status = 'waiting' AND (q.version <> t."queueVersion" OR ${LEFT_LOBBY}) LIMIT ${EXPIRE_AT_ONCE}`);
    for (const row of outdated) await this.seating.change((change) => closeTicket(change, row, 'cancelled'));
  }

  @Purge('Ticket')
  closedTickets(): Sql {
    return sql`status IN ('matched', 'cancelled', 'expired') AND "expiresAt" < ${new Date(Date.now() - KEPT_MS)}`;
  }

  /** Waiting for a locked ticket could deadlock with the matchmaker, and whoever holds it is settling it anyway. */
  @OnSignal('users.online')
  async renew({ userIds }: Signals['users.online']): Promise<void> {
    // The ids go as one text: Prisma would hold the event loop while it looked at each of thousands.
    await this.database.query(sql`
      UPDATE "Ticket" SET "expiresAt" = ${nextExpiry()}, absent = false WHERE id = ANY(ARRAY(
        SELECT id FROM "Ticket" WHERE status = 'waiting' AND "userId" = ANY(string_to_array(${userIds.join()}, ','))
        FOR NO KEY UPDATE SKIP LOCKED))`);
  }

  /** A ticket whose owner has closed their last socket keeps its place, but is not matched until they are back. */
  @OnSignal('users.presenceChanged')
  async followPresence({ userIds }: Signals['users.presenceChanged']): Promise<void> {
    const waiting = await this.database.query<{ userId: string }>(sql`
      SELECT "userId" FROM "Ticket" WHERE status = 'waiting' AND "userId" = ANY(string_to_array(${userIds.join()}, ','))`);
    if (waiting.length === 0) return;
    const owners = waiting.map(({ userId }) => userId);
    const connected = [...(await this.presence.among(owners))];
    await this.database.query(sql`
      UPDATE "Ticket" SET absent = "userId" <> ALL(${connected}::text[]) WHERE id = ANY(ARRAY(
        SELECT id FROM "Ticket" WHERE status = 'waiting' AND "userId" = ANY(${owners}::text[])
        FOR NO KEY UPDATE SKIP LOCKED))`);
  }

  @OnSignal('user.sanctioned')
  async withdrawFromRated({ userId }: Signals['user.sanctioned']): Promise<void> {
    const row = await this.database.ticket.findFirst({ where: { userId, status: 'waiting' } });
    const queue = row && (await openQueues(this.database)).find(({ name }) => name === row.queue);
    if (queue?.rated) await this.withdraw({ userId });
  }

  @OnSignal('user.withdrawn')
  async withdraw({ userId }: Signals['user.withdrawn']): Promise<void> {
    const row = await this.database.ticket.findFirst({ where: { userId, status: 'waiting' } });
    if (row) await this.seating.change((change) => closeTicket(change, row, 'cancelled'));
  }
}
