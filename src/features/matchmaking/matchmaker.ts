import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Histogram } from 'prom-client';
import { freeHouseUser, type QueueDefinition } from '../../core/catalog';
import {
  Admission,
  among,
  columnsOf,
  Database,
  Every,
  Logger,
  Metrics,
  Redis,
  releaseJobLock,
  sql,
  type TicketRow,
  tryJobLock,
} from '../../infra';
import { openQueues } from '../queues';
import { Seating, type SeatingChange } from '../seating';
import { maintenanceText } from '../server';
import { Blocks } from '../social';
import { type Candidate, findGroups, PASS_EVERY_MS } from './matcher';
import { announce, closeTicket, LEFT_LOBBY } from './ticket-row';

const READY_MS = 20_000;

/** A node that dies with the lock holds the others up this long. A pass stops seating in time to end within it. */
const LOCK_MS = 1_500;
const SEATING_MS = 1_000;

/** While nobody waits, the queues are looked at this seldom. */
const IDLE_MS = 900;

/** Leaves most of the database's connections to requests. */
const SEATED_AT_ONCE = 4;

interface Waiter extends Candidate, Pick<TicketRow, 'id' | 'userId' | 'queue' | 'queueVersion' | 'lobbyId'> {
  present: boolean;
}

/** A lone player's ticket, or those of a party. */
interface Entry extends Candidate, Pick<TicketRow, 'queue' | 'queueVersion'> {
  tickets: Waiter[];
}

interface FoundGroup {
  queue: QueueDefinition;
  group: Waiter[];
  /** A lone player or a party, who has found nobody else. */
  isAlone: boolean;
  waitingSince: number;
}

/** A party is passed over while any of its players is away. */
function entriesOf(waiters: readonly Waiter[]): Entry[] {
  const parties = new Map<string, Waiter[]>();
  for (const waiter of waiters) {
    const key = waiter.lobbyId ?? waiter.id;
    parties.set(key, [...(parties.get(key) ?? []), waiter]);
  }
  return [...parties.values()]
    .filter((tickets) => tickets.every(({ present }) => present))
    .map((tickets) => {
      const { queue, queueVersion, rating, waitingSince } = tickets[0] as Waiter;
      return { queue, queueVersion, rating, waitingSince, size: tickets.length, tickets };
    });
}

function byArrival(a: { waitingSince: number }, b: { waitingSince: number }): number {
  return a.waitingSince - b.waitingSince;
}

/** Runs the matcher, and seats the groups that it finds. Any number of nodes may do so at once. */
@Injectable()
export class Matchmaker implements OnModuleDestroy {
  private readonly waits: Histogram<'queue'>;
  private stopping = false;
  private idleUntil = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly seating: Seating,
    private readonly blocks: Blocks,
    private readonly redis: Redis,
    private readonly admission: Admission,
    private readonly logger: Logger,
    metrics: Metrics,
  ) {
    const buckets = [0.25, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300];
    this.waits = metrics.histogram('queue_wait_seconds', 'How long matched tickets waited.', buckets, [
      'queue',
    ]);
  }

  @Every(PASS_EVERY_MS)
  async passOnOneNode(): Promise<void> {
    // An overloaded node leaves the seating to other nodes, or to later.
    if (performance.now() < this.idleUntil || !this.admission.hasRoomForMatches) return;
    if (this.stopping || !(await tryJobLock(this.redis, 'matcher', LOCK_MS))) return;
    await this.pass().finally(() => releaseJobLock(this.redis, 'matcher'));
  }

  onModuleDestroy(): void {
    this.stopping = true;
  }

  /** The longest waiters are seated first, whatever their queue. Those not reached wait for the next pass. */
  async pass(): Promise<void> {
    const tables = (await this.findGroupsOfQueues()).values();
    const stopAt = performance.now() + SEATING_MS;
    const seatInTurn = async (): Promise<void> => {
      for (const table of tables) {
        await this.admission.acceptQueue.emptied();
        if (this.stopping || performance.now() > stopAt) return;
        // The transaction has rolled back, so its tickets still wait.
        await this.seat(table).catch((error: unknown) =>
          this.logger.problemFor(error, { queue: table.queue.name }),
        );
      }
    };
    await Promise.all(Array.from({ length: SEATED_AT_ONCE }, seatInTurn));
  }

  private async findGroupsOfQueues(): Promise<FoundGroup[]> {
    const now = Date.now();
    const waiters = await this.database.query<Waiter>(sql`
      SELECT id, "userId", queue, "queueVersion", "lobbyId", rating,
        (extract(epoch FROM "waitingSince") * 1000)::float8 AS "waitingSince",
        NOT absent AND "expiresAt" > ${new Date(now)} AND NOT ${LEFT_LOBBY} AS present
      FROM "Ticket" t WHERE status = 'waiting'`);
    const entries = entriesOf(waiters);
    if (entries.length === 0 || (await maintenanceText(this.database)) !== null) {
      this.idleUntil = performance.now() + IDLE_MS;
      return [];
    }
    const queues = (await openQueues(this.database)).map((queue) => ({
      queue,
      waiting: entries.filter((one) => one.queue === queue.name && one.queueVersion === queue.version),
    }));
    // In a rated queue a block would be a way to dodge a strong player.
    const unrated = queues.flatMap(({ queue, waiting }) => (queue.rated ? [] : waiting));
    const blocked = await this.blocks.among(
      unrated.flatMap(({ tickets }) => tickets.map((one) => one.userId)),
    );
    const apart = (a: Entry, b: Entry): boolean =>
      a.tickets.some((one) => b.tickets.some((other) => blocked?.(one, other)));
    return queues
      .flatMap(({ queue, waiting }) =>
        findGroups(waiting, queue, now, apart).map((found) => {
          // Seats go by time of arrival, not by rating.
          const group = found.sort(byArrival).flatMap(({ tickets }) => tickets);
          return { queue, group, isAlone: found.length === 1, waitingSince: group[0]?.waitingSince ?? now };
        }),
      )
      .sort(byArrival);
  }

  private async seat(found: FoundGroup): Promise<void> {
    const { queue, group } = found;
    if (!(await this.seating.change((change) => this.open(change, found)))) return;
    for (const { waitingSince } of group) {
      this.waits.observe({ queue: queue.name }, Math.max(0, Date.now() - waitingSince) / 1000);
    }
  }

  /** A ticket changes only under its owner's lock, so a cancel or another node comes wholly before or after. */
  private async open(change: SeatingChange, { queue, group, isAlone }: FoundGroup): Promise<boolean> {
    const occupants = await change.lock(group.map(({ userId }) => userId));
    const gone = group.filter(({ id, userId }) => occupants.get(userId)?.activity?.id !== id);
    // Most are closed already; the ticket of an account that has just been deleted is not.
    for (const waiter of gone) await closeTicket(change, waiter, 'cancelled');
    if (gone.length > 0) return false;

    const users = group.flatMap(({ userId }) => occupants.get(userId)?.user ?? []);
    const seats = Math.min(queue.seatCount, Math.max(queue.minSeatCount, group.length + Number(isAlone)));
    while (queue.fill && users.length < seats) users.push(freeHouseUser(queue.fill.level, users));
    const { name, rules, rated } = queue;
    const setup = await change.newSetup({
      users,
      rules,
      queue: name,
      rated,
      fixedDeal: null,
      readyMs: READY_MS,
    });
    const matched = await change.tx.query<TicketRow>(sql`
      UPDATE "Ticket" SET status = 'matched', "matchId" = ${setup.id}, version = version + 1
      WHERE id ${among(group.map(({ id }) => id))} RETURNING ${columnsOf('Ticket')}`);
    for (const row of matched) announce(change, row);
    await change.openMatch(setup, { listed: true });
    return true;
  }
}
