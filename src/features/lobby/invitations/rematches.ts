import { Injectable } from '@nestjs/common';
import type { Match } from '../../../core/wire';
import { Database, Limits, Problem } from '../../../infra';
import { Matches } from '../../../live';
import { Activities, Seating, type SeatingChange } from '../../seating';
import { Blocks, refusingInvitations } from '../../social';
import type { LobbyDto } from '../dto/lobby.dto';
import { INVITATIONS_BY_USER, INVITATIONS_TO_ONE_USER } from '../limits';
import { Lobbies } from '../lobbies';
import { freeSeatsIn, HOUSE, isUnseatedHost, playersAmong, without } from '../lobby-row';
import { LobbyStore } from '../lobby-store';
import type { LockedLobby } from '../locked-lobby';

function userIdsOf({ seats }: Match): string[] {
  return seats.map(({ user }) => user.id);
}

/** Gathers a match's players again: in its own lobby while that stands, and otherwise in one new lobby. */
@Injectable()
export class Rematches {
  constructor(
    private readonly database: Database,
    private readonly store: LobbyStore,
    private readonly lobbies: Lobbies,
    private readonly matches: Matches,
    private readonly seating: Seating,
    private readonly activities: Activities,
    private readonly blocks: Blocks,
    private readonly limits: Limits,
  ) {}

  async request(matchId: string, userId: string): Promise<LobbyDto> {
    const match = await this.matches.get(matchId);
    if (match.status !== 'ended') throw Problem.conflict('match_not_ended', 'This match has not ended yet.');
    await this.activities.forgetFinished(userId);
    // Of two who open it at once, the unique `rematchOf` lets one through. The other finds it on the next turn.
    for (;;) {
      const seen = await this.database.lobby.findFirst({
        where: { OR: [{ matchId }, { rematchOf: matchId }] },
      });
      if (!userIdsOf(match).includes(userId) && !(seen && isUnseatedHost(seen, userId))) {
        throw Problem.conflict('not_seated', 'You had no seat in this match.');
      }
      const lobby = seen
        ? await this.store.withRow(seen, userId, async (found) => found && this.enter(found, match, userId))
        : await this.seating.change((change) => this.open(change, match, userId));
      if (lobby) return lobby;
    }
  }

  private async open(change: SeatingChange, match: Match, hostId: string): Promise<LobbyDto | null> {
    const userIds = userIdsOf(match);
    const handicapped = match.seats.filter(({ handicapMs }) => handicapMs > 0);
    const lobby = await this.store.insert(change, {
      hostId,
      userIds: [hostId, ...userIds.filter((id) => HOUSE.has(id))],
      visibility: 'private',
      maxSeats: userIds.length,
      rules: { ...match.rules },
      handicaps: Object.fromEntries(handicapped.map(({ user, handicapMs }) => [user.id, handicapMs])),
      rematchOf: match.id,
      rematchIds: playersAmong(userIds),
    });
    if (!lobby) return null;
    await change.lock(playersAmong(userIds));
    change.occupy(await change.lockCaller(hostId), { type: 'lobby', id: lobby.row.id });
    await this.inviteOthers(lobby, match, hostId);
    return lobby.save();
  }

  private async enter(lobby: LockedLobby, match: Match, userId: string): Promise<LobbyDto> {
    const { row, change } = lobby;
    lobby.assertNotBanned(userId);
    if (!lobby.isMember(userId) && ![...row.invitedIds, ...row.rematchIds].includes(userId)) {
      const detail = 'The host has removed you or changed the code. Ask for the code, or an invitation.';
      throw Problem.forbidden(detail, 'not_invited');
    }
    // Only the first request invites, so that nobody is asked again after declining.
    const isFirst = row.matchId === match.id && row.rematchOf !== match.id;
    if (isFirst) await change.lock([...playersAmong(userIdsOf(match)), userId]);
    const entered = await (isUnseatedHost(row, userId) ? lobby.view() : this.lobbies.seat(lobby, userId));
    if (!isFirst) return entered;
    await this.inviteOthers(lobby, match, userId);
    return lobby.save({ rematchOf: match.id });
  }

  /** Those who still have their seat are invited too: that is how they learn of it. */
  private async inviteOthers(lobby: LockedLobby, match: Match, fromId: string): Promise<void> {
    const { change, row, hostId } = lobby;
    const welcome = [...row.userIds, ...row.rematchIds];
    const ids = without(playersAmong(userIdsOf(match)), [fromId, ...row.invitedIds]).filter(
      (id) => welcome.includes(id) && !isUnseatedHost(row, id),
    );
    if (ids.length === 0) return;
    await this.limits.spend(INVITATIONS_TO_ONE_USER, `${fromId} ${match.id}`);
    await this.limits.spend(INVITATIONS_BY_USER, fromId);
    const occupants = await change.lockEvenIfBanned(ids);
    const blocked = await this.blocks.between(fromId, ids, change.tx);
    // Leaving these out would show the host's blocks to whoever asks.
    const withheldFrom = await this.blocks.between(hostId, ids, change.tx);
    const refusing = await refusingInvitations(change.tx, fromId, without(ids, row.userIds));
    for (const id of without(ids, [...blocked, ...refusing])) {
      const occupant = occupants.get(id);
      if (!occupant || occupant.activity?.id === row.id) continue;
      const withheld = withheldFrom.includes(id) && !lobby.isSeated(id);
      if (lobby.isSeated(id) || freeSeatsIn(lobby.row) > 0)
        await lobby.invite({ fromId, toId: id, rematchOf: match.id, withheld });
    }
  }
}
