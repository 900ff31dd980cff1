import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Events } from '../events';
import { BackgroundJobs, Database, type TournamentRow } from '../platform';
import { membersOf, tournamentById } from './rows';

/** A large arena changes many times a second, and each notice goes to all of its players. */
const GATHER_MS = 1_000;

/** Sends `tournament.updated` to a tournament's organiser and players, and tells every node of the change. */
@Injectable()
export class Announcer implements OnApplicationBootstrap {
  private readonly changedIds = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly events: Events,
    private readonly jobs: BackgroundJobs,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.every(GATHER_MS, 'announce tournaments', async () => {
      for (const id of [...this.changedIds]) await this.announce(id);
    });
  }

  /** Announces within a second. Call it after the commit. */
  soon(id: string): void {
    this.changedIds.add(id);
  }

  /** Announces a new status at once, and any other change soon. */
  compare(before: TournamentRow, { id, status, version }: TournamentRow): void {
    if (status !== before.status) this.jobs.run('announce a tournament', this.announce(id));
    else if (version !== before.version) this.soon(id);
  }

  private async announce(id: string): Promise<void> {
    this.changedIds.delete(id);
    const tournament = await tournamentById(this.database, id);
    // One text: decoding a row for each of thousands would hold the event loop.
    const [{ ids }] = await this.database.$queryRaw<[{ ids: string }]>`
      SELECT string_agg("userId", ',') AS ids FROM (${membersOf(id)}) members`;
    this.events.broadcast('tournament.announced', { tournament });
    this.events.notify(ids.split(','), { event: 'tournament.updated', data: { tournament } });
  }
}
