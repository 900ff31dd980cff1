import { Database, type Eraser, Exported, Nested, PersonalData, type Prisma } from '../../infra';
import { Departures } from './departures';
import { LobbyDataDto } from './dto/lobby-data.dto';
import { handicapsOf, membersOf, without } from './lobby-row';
import { LobbyStore, withMember } from './lobby-store';
import { Views } from './views';

function naming(userId: string): Prisma.LobbyWhereInput {
  return {
    OR: [
      withMember(userId),
      { namedById: userId },
      { bannedIds: { has: userId } },
      { rematchIds: { has: userId } },
      { handicaps: { path: [userId], gte: 0 } },
    ],
  };
}

function invitationsOf(userId: string): Prisma.InvitationWhereInput {
  return { OR: [{ fromId: userId }, { toId: userId }] };
}

@PersonalData({
  Lobby: { export: '`lobbies`.', userColumns: ['hostId'] },
  Invitation: {
    export: '`lobbies.invitations`, but for those that a block kept from the user.',
    kept: 'Only one that is pending, until it expires.',
    userColumns: ['fromId', 'toId'],
  },
})
export class LobbyData implements Eraser {
  constructor(
    private readonly database: Database,
    private readonly store: LobbyStore,
    private readonly views: Views,
    private readonly departures: Departures,
  ) {}

  /** A lobby that the user is not in appears only by its id, since its code may have been changed to keep them out. */
  @Exported(Nested(LobbyDataDto))
  async lobbies(userId: string): Promise<LobbyDataDto> {
    const [rows, invitations] = await Promise.all([
      this.database.lobby.findMany({ where: naming(userId), orderBy: { createdAt: 'desc' } }),
      this.database.invitation.findMany({
        where: { OR: [{ fromId: userId }, { toId: userId, withheld: false }] },
        omit: { withheld: true },
        orderBy: { createdAt: 'desc' },
      }),
    ]);
    const own = rows.filter((row) => membersOf(row).includes(userId));
    const view = await this.views.of(this.database, own);
    return {
      memberOf: own.map((row) => view.lobby(row)),
      bannedFrom: rows.filter(({ bannedIds }) => bannedIds.includes(userId)).map(({ id }) => id),
      handicaps: rows.flatMap((row) =>
        Object.values(handicapsOf(row, [userId])).map((handicapMs) => ({ lobbyId: row.id, handicapMs })),
      ),
      invitations: invitations.map(({ createdAt, expiresAt, ...invitation }) => ({
        ...invitation,
        createdAt: createdAt.toISOString(),
        expiresAt: expiresAt.toISOString(),
      })),
    };
  }

  /**
   * Takes a deleted user out of every lobby, with the names that they gave. It follows the deletion's transaction,
   * since a lobby is locked before its users.
   */
  async afterErase(userId: string): Promise<void> {
    await this.departures.leaveAll({ userId });
    await this.store.forEach(naming(userId), async (lobby) => {
      if (lobby.row.namedById === userId) await lobby.save({ name: null });
      const { change, row } = lobby;
      const others = without(Object.keys(row.handicaps as object), [userId]);
      const data = {
        bannedIds: without(row.bannedIds, [userId]),
        rematchIds: without(row.rematchIds, [userId]),
        handicaps: handicapsOf(row, others),
      };
      await change.tx.lobby.update({ where: { id: row.id }, data });
    });
    await this.database.invitation.deleteMany({
      where: { ...invitationsOf(userId), status: { not: 'pending' } },
    });
  }
}
