import { Injectable } from '@nestjs/common';
import { anonymise, BotAccounts, type Origin, Profiles, userAndBots, UserChanges } from '../accounts';
import { Events } from '../events';
import { ModerationRecords } from '../moderation';
import { eraseAuthorizations } from '../oauth';
import { Database, Problem } from '../platform';
import type { User } from '../protocol';
import { Activities, alreadyBusy, type Occupant, Seating, type SeatingChange } from '../seating';
import { Relationships } from '../social';
import { Leaderboards, placeSpeeds } from '../stats';
import { TournamentData } from '../tournaments';
import { Webhooks } from '../webhooks';
import type { DeletionBody } from './privacy.dto';

function assertNotPlaying({ user, activity }: Occupant): void {
  if (activity?.type !== 'match') return;
  if (user.kind !== 'bot') throw alreadyBusy(activity);
  const detail = `Your bot ${user.username} is in a match. Let it finish or resign first.`;
  throw Problem.conflict('already_busy', detail, { activity });
}

/** Deletes accounts by taking their names away, since other players' matches still refer to them. */
@Injectable()
export class Deletion {
  constructor(
    private readonly database: Database,
    private readonly profiles: Profiles,
    private readonly bots: BotAccounts,
    private readonly changes: UserChanges,
    private readonly activities: Activities,
    private readonly seating: Seating,
    private readonly events: Events,
    private readonly relationships: Relationships,
    private readonly moderation: ModerationRecords,
    private readonly tournaments: TournamentData,
    private readonly leaderboards: Leaderboards,
    private readonly webhooks: Webhooks,
  ) {}

  async deleteOwn(user: User, { password }: DeletionBody, origin: Origin): Promise<void> {
    if (user.kind === 'registered') {
      if (!password) throw Problem.invalidField('password', 'must be your password, to confirm the deletion');
      await this.profiles.confirmPassword(user.id, password, origin);
    }
    await this.delete(user.id);
  }

  deleteBot(ownerId: string, bot: string): Promise<void> {
    return this.bots.withBot(ownerId, bot, (id) => this.delete(id));
  }

  private async delete(userId: string): Promise<void> {
    for (const id of await userAndBots(this.database, userId)) await this.activities.forgetFinished(id);
    const deleted = await this.seating.change((change) => this.erase(change, userId));
    for (const id of deleted) {
      await this.changes.publish(id);
      // The deletion stands even if this fails: a deleted user is never seated, and a lobby or ticket left behind expires.
      await this.seating.withdraw(id);
      await this.events.emitAndWait('user.deleted', { userId: id });
    }
  }

  /** Holds the locks that seating takes, so a match that starts at the same moment comes wholly before or after. */
  private async erase(change: SeatingChange, userId: string): Promise<string[]> {
    const { tx } = change;
    const occupants = await change.lockWithBots(userId);
    for (const occupant of occupants.values()) assertNotPlaying(occupant);
    const ids = await userAndBots(tx, userId);
    for (const id of ids) {
      await this.changes.begin(tx, id);
      await anonymise(tx, id);
      await eraseAuthorizations(tx, id);
    }
    await this.relationships.erase(tx, ids);
    await this.moderation.erase(tx, ids);
    await this.tournaments.erase(tx, ids);
    await this.leaderboards.withdraw(tx, ids);
    await this.webhooks.erase(tx, ids);
    await placeSpeeds(tx, ids);
    return ids;
  }
}
