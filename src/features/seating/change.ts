import type { Type } from '@nestjs/common';
import type { MatchSetup } from '../../core/engine';
import type { Activity, Match, User } from '../../core/wire';
import {
  among,
  outsideTransaction,
  Problem,
  publicUser,
  recordFacts,
  sql,
  type Transaction,
} from '../../infra';
import { insertMatch, type Matches, type MatchPlan } from '../../live';
import { assertNotBanned, isBanned, lockUserAndBots, lockUsersAndRead, type Sanctions } from '../accounts';
import { assertNoMaintenance } from '../server';
import { ActivityUpdatedDto, MatchFoundDto } from './notices.dto';
import type { Presence } from './presence';

export interface Occupant {
  user: User;
  activity: Activity | null;
  sanctions: Sanctions & { managedBy: string | null };
}

const BUSY: Record<Activity['type'], string> = {
  lobby: 'You are in a lobby. Leave it first.',
  ticket: 'You are waiting in a queue. Cancel your ticket first.',
  match: 'You are in a match. Finish it or resign first.',
};

export function alreadyBusy(activity: Activity): Problem {
  return Problem.conflict('already_busy', BUSY[activity.type], { activity });
}

function playersOf({ users }: Pick<MatchSetup, 'users'>): string[] {
  return users.filter(({ houseBot }) => !houseBot).map(({ id }) => id);
}

/**
 * One transaction that moves users, and the notices to send once it commits.
 * Locks are taken in one order: a lobby, then users by id, then their tickets and activities.
 */
export class SeatingChange {
  readonly notices: [userIds: readonly string[], type: Type<object>, data: object][] = [];
  /** Who has sat down in a lobby or joined a queue, and whether they still have a seat in another lobby. */
  readonly arrivals: { userId: string; activity: Activity; hasOtherSeat: Promise<boolean> }[] = [];
  /** Who has been seated at a match. */
  readonly seatedIds: string[] = [];
  /** The locked users who are not managed accounts. Only their matches may be listed. */
  private readonly unmanagedIds = new Set<string>();

  constructor(
    readonly tx: Transaction,
    private readonly matches: Matches,
    private readonly presence: Presence,
  ) {}

  /** Call it once, for everybody whose activity may change. Deleted and banned users are missing from the answer. */
  async lock(userIds: readonly string[]): Promise<Map<string, Occupant>> {
    const occupants = await this.lockEvenIfBanned(userIds);
    return new Map([...occupants].filter(([, { sanctions }]) => !isBanned(sanctions)));
  }

  async lockEvenIfBanned(userIds: readonly string[]): Promise<Map<string, Occupant>> {
    const [users, activities] = await lockUsersAndRead<Activity & { userId: string }>(
      this.tx,
      userIds,
      sql`SELECT "userId", type, "refId" AS id FROM "Activity" WHERE "userId" ${among(userIds)}`,
    );
    for (const { id, managedBy } of users) if (managedBy === null) this.unmanagedIds.add(id);
    const activityOf = new Map(activities.map(({ userId, type, id }) => [userId, { type, id }]));
    return new Map(
      users
        .filter(({ deletedAt }) => deletedAt === null)
        .map((user) => [
          user.id,
          { user: publicUser(user), activity: activityOf.get(user.id) ?? null, sanctions: user },
        ]),
    );
  }

  /** Locks a user and its bots, banned or not. */
  async lockWithBots(userId: string): Promise<Map<string, Occupant>> {
    return this.lockEvenIfBanned(await lockUserAndBots(this.tx, userId));
  }

  async lockCaller(userId: string): Promise<Occupant> {
    const occupant = (await this.lockEvenIfBanned([userId])).get(userId);
    if (!occupant) throw Problem.unauthorized('This account has been deleted.');
    assertNotBanned(occupant.sanctions);
    return occupant;
  }

  /** Gives a locked user an activity, or throws `already_busy`. */
  occupy({ user, activity: current }: Occupant, activity: Activity): void {
    if (current?.id === activity.id) return;
    if (current) throw alreadyBusy(current);
    this.notify([user.id], ActivityUpdatedDto, { activity });
    // A seat is given only under the user's lock, so none can appear between this look and the commit.
    const inserted = this.tx.queryOne<{ hasOtherSeat: boolean }>(sql`
      INSERT INTO "Activity" ("userId", type, "refId") VALUES (${user.id}, ${activity.type}, ${activity.id})
      RETURNING (SELECT count(*) > 0 FROM "Lobby"
        WHERE "userIds" && ARRAY[${user.id}::text] AND id <> ${activity.id}) AS "hasOtherSeat"`);
    // Not awaited, so it shares a round trip with what follows. If it fails, so does the commit.
    const hasOtherSeat = inserted.then((row) => row.hasOtherSeat).catch(() => false);
    this.arrivals.push({ userId: user.id, activity, hasOtherSeat });
  }

  /** Gives a locked user an activity in place of their present one, and lets them keep their seat in a lobby. */
  async move(userId: string, activity: Activity): Promise<void> {
    await this.tx.query(sql`
      INSERT INTO "Activity" ("userId", type, "refId") VALUES (${userId}, ${activity.type}, ${activity.id})
      ON CONFLICT ("userId") DO UPDATE SET type = excluded.type, "refId" = excluded."refId"`);
    this.notify([userId], ActivityUpdatedDto, { activity });
  }

  /** Frees those of these locked users who are in this lobby or hold this ticket. */
  async free(userIds: readonly string[], refId: string): Promise<void> {
    const freed = await this.tx.query<{ userId: string }>(sql`
      DELETE FROM "Activity" WHERE "userId" ${among(userIds)} AND "refId" = ${refId} RETURNING "userId"`);
    const freedIds = freed.map(({ userId }) => userId);
    this.notify(freedIds, ActivityUpdatedDto, { activity: null });
  }

  /** Gives a planned match its id and its node, for `openMatch`. */
  async newSetup(plan: MatchPlan): Promise<MatchSetup> {
    return this.matches.newSetup(plan, await this.presence.countByNode(playersOf(plan)));
  }

  /**
   * Seats locked users at a new match. It must be the last step: if Redis fails everything rolls back, and if
   * the commit fails nobody gets ready and the log is dropped. So a row without a log means that Redis lost it.
   */
  async openMatch(setup: MatchSetup, { listed }: { listed: boolean }): Promise<Match> {
    const { id } = setup;
    const playerIds = playersOf(setup);
    await Promise.all([
      assertNoMaintenance(this.tx),
      insertMatch(this.tx, setup, listed && playerIds.every((one) => this.unmanagedIds.has(one))),
      this.tx.query(sql`
        INSERT INTO "Activity" ("userId", type, "refId") SELECT unnest(${playerIds}::text[]), 'match', ${id}
        ON CONFLICT ("userId") DO UPDATE SET type = 'match', "refId" = ${id}`),
      recordFacts(this.tx, 'match.seated', [{ matchId: id }], playerIds),
    ]);
    this.seatedIds.push(...playerIds);
    this.notify(playerIds, ActivityUpdatedDto, { activity: { type: 'match', id } });
    this.notify(playerIds, MatchFoundDto, { matchId: id });
    return outsideTransaction(() => this.matches.create(setup));
  }

  notify<Data extends object>(userIds: readonly string[], type: Type<Data>, data: NoInfer<Data>): void {
    this.notices.push([userIds, type, data]);
  }
}
