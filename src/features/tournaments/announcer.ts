import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { BackgroundJobs, Database, Events, Every, sql, TimeSlices, type TournamentRow } from '../../infra';
import { type TournamentDto, TournamentUpdatedDto } from './dto/answers.dto';
import { membersOf, tournamentById } from './rows';

/** A large arena changes many times a second. */
const GATHER_MS = 1_000;

/** A notice goes to every player, so a large field gets fewer: one in 5 s with 1,000 players. */
const REST_MS_A_PLAYER = 5;

/** Other work gets a turn after this many players have been notified. */
const NOTICES_AT_ONCE = 50;

/** Sends `tournament.updated` to a tournament's organiser and players, and tells every node of the change. */
@Injectable()
export class Announcer {
  private readonly changedIds = new Set<string>();
  /** The tournaments whose members have just had a notice, and those of them that have changed since. */
  private readonly resting = new LRUCache<string, true>({ max: 1_000 });
  private readonly owedIds = new Set<string>();
  private readonly slices = new TimeSlices();

  constructor(
    private readonly database: Database,
    private readonly events: Events,
    private readonly jobs: BackgroundJobs,
  ) {}

  @Every(GATHER_MS)
  async flush(): Promise<void> {
    for (const id of [...this.changedIds]) await this.announce(id);
    for (const id of [...this.owedIds]) {
      if (!this.resting.has(id)) await this.notify(await tournamentById(this.database, id));
    }
  }

  /** Announces within a second. Call it after the commit. */
  soon(id: string): void {
    this.changedIds.add(id);
  }

  /** Announces a new status at once, and any other change soon. */
  compare(before: TournamentRow, { id, status, version }: TournamentRow): void {
    if (status === before.status) return version === before.version ? undefined : this.soon(id);
    this.resting.delete(id);
    this.jobs.run('announce a tournament', this.announce(id));
  }

  private async announce(id: string): Promise<void> {
    this.changedIds.delete(id);
    const tournament = await tournamentById(this.database, id);
    this.events.broadcast('tournament.announced', { tournament });
    if (this.resting.has(id)) this.owedIds.add(id);
    else await this.notify(tournament);
  }

  private async notify(tournament: TournamentDto): Promise<void> {
    const { id, playerCount } = tournament;
    this.owedIds.delete(id);
    this.resting.set(id, true, { ttl: 1 + playerCount * REST_MS_A_PLAYER });
    // One text: decoding a row for each of thousands would hold the event loop.
    const { ids } = await this.database.queryOne<{ ids: string }>(sql`
      SELECT string_agg("userId", ',' ORDER BY "userId") AS ids FROM (${membersOf(id)}) members`);
    for (const userIds = ids.split(','); userIds.length > 0; await this.slices.turn())
      this.events.notify(userIds.splice(0, NOTICES_AT_ONCE), TournamentUpdatedDto, { tournament });
  }
}
