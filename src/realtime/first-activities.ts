import { Injectable } from '@nestjs/common';
import { BackgroundJobs, Pacer, Semaphore } from '../platform';
import type { Activity, Notice } from '../protocol';
import { Activities } from '../seating';
import type { Client } from './subscription';

const MAX_WAITING = 20_000;
const USERS_A_QUERY = 100;

interface Lookup {
  client: Client;
  userId: string;
}

/** Sends a socket that has just signed in its first `activity.updated`. */
@Injectable()
export class FirstActivities {
  /** Each socket's latest lookup, until it is answered or a notice makes it needless. */
  private readonly wanted = new WeakMap<Client, Lookup>();
  private readonly queue: Lookup[] = [];
  private querying = false;
  /** The first socket is served at once, and those that follow within this time share a query. */
  private readonly queryPacer = new Pacer(1, 50);
  /** Two at a time, and 200 a second: when another node's sockets all reconnect here, their subscriptions matter more. */
  private readonly matchChecks = new Semaphore(2, MAX_WAITING, 'looking up activities');
  private readonly matchPacer = new Pacer(10, 50);

  constructor(
    private readonly activities: Activities,
    private readonly jobs: BackgroundJobs,
  ) {}

  send(client: Client): void {
    if (!client.session || this.queue.length >= MAX_WAITING) return;
    const lookup = { client, userId: client.session.caller.user.id };
    this.wanted.set(client, lookup);
    this.queue.push(lookup);
    if (!this.querying) this.queryNext();
  }

  /** For a socket that has been sent a newer activity. */
  cancel(client: Client): void {
    this.wanted.delete(client);
  }

  private queryNext(): void {
    this.querying = this.queue.length > 0;
    if (!this.querying) return;
    this.jobs.run(
      'send sockets their activities',
      this.query().finally(() => this.queryNext()),
    );
  }

  private async query(): Promise<void> {
    await this.queryPacer.turn();
    const lookups = this.queue.splice(0, USERS_A_QUERY).filter((lookup) => this.isWanted(lookup));
    if (lookups.length === 0) return;
    const recorded = await this.activities.recorded(lookups.map(({ userId }) => userId));
    for (const lookup of lookups) {
      const activity = recorded.get(lookup.userId) ?? null;
      if (activity?.type === 'match') this.jobs.run('send a socket its activity', this.checkMatch(lookup));
      else this.answer(lookup, activity);
    }
  }

  private checkMatch(lookup: Lookup): Promise<void> {
    return this.matchChecks.run(async () => {
      if (!this.isWanted(lookup)) return;
      await this.matchPacer.turn();
      this.answer(lookup, await this.activities.of(lookup.userId));
    });
  }

  private answer(lookup: Lookup, activity: Activity | null): void {
    if (this.isWanted(lookup))
      lookup.client.send({ event: 'activity.updated', data: { activity } } satisfies Notice);
  }

  private isWanted(lookup: Lookup): boolean {
    return lookup.client.writer.open && this.wanted.get(lookup.client) === lookup;
  }
}
