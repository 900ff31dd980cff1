import { Injectable } from '@nestjs/common';
import type { User } from '../../core/wire';
import {
  among,
  columnsIn,
  type InvitationRow,
  type LobbyRow,
  Problem,
  PUBLIC_USER,
  publicUser,
  sql,
  type Transaction,
  type UserRow,
} from '../../infra';
import { hidesFrom, shownName } from '../accounts';
import { Presence } from '../seating';
import { Relationships } from '../social';
import type { InvitationDto } from './dto/invitation.dto';
import type { LobbyDto } from './dto/lobby.dto';
import { awaitedIn, handicapsBySeat, HOUSE, membersOf, playersAmong, rulesOf } from './lobby-row';

/** Turns rows into what clients see, with the users that the rows name. */
export class View {
  constructor(
    private readonly users: ReadonlyMap<string, User>,
    private readonly connected: ReadonlySet<string>,
    private readonly unlistedMatchIds: ReadonlySet<string>,
    private readonly follows: (userId: string, otherId: string) => boolean,
    /** Those of the users who are not managed accounts. */
    readonly unmanagedIds: ReadonlySet<string>,
  ) {}

  /** The fixed deal stays out: nobody sees a card before it is laid. */
  lobby(row: LobbyRow): LobbyDto {
    const { id, code, version, name, visibility, maxSeats, matchId } = row;
    const handicaps = handicapsBySeat(row);
    return {
      id,
      code,
      version,
      name: shownName(name),
      hostId: row.hostId,
      hostPlays: row.hostPlays,
      visibility,
      maxSeats,
      seats: row.userIds.map((userId, seat) => ({
        seat,
        user: this.user(userId),
        handicapMs: handicaps[seat] ?? 0,
        connected: HOUSE.has(userId) || this.connected.has(userId),
      })),
      invited: awaitedIn(row).map((userId) => this.user(userId)),
      rules: rulesOf(row),
      fixedDeal: row.deal !== null,
      matchId: visibility === 'public' && this.unlistedMatchIds.has(matchId ?? '') ? null : matchId,
      expiresAt: row.expiresAt.toISOString(),
      closed: membersOf(row).length === 0,
    };
  }

  /** A lobby's name is free text, which a stranger must not be able to send to anybody. */
  invitation(row: InvitationRow, lobby: LobbyRow, viewerId: string): InvitationDto {
    const { id, status, rematchOf, fromId, toId } = row;
    const showsName =
      viewerId !== toId ||
      status === 'accepted' ||
      membersOf(lobby).includes(toId) ||
      this.follows(toId, fromId);
    return {
      id,
      // An invitation changes once.
      version: status === 'pending' ? 1 : 2,
      lobby: this.lobby(showsName ? lobby : { ...lobby, name: null }),
      from: this.user(fromId),
      to: this.user(toId),
      status,
      rematchOf,
      createdAt: row.createdAt.toISOString(),
      expiresAt: row.expiresAt.toISOString(),
    };
  }

  /** A user's row is never removed, not even by deleting the account. */
  private user(id: string): User {
    const user = HOUSE.get(id) ?? this.users.get(id);
    if (!user) throw new Error(`A lobby names the unknown user ${id}`);
    return user;
  }
}

@Injectable()
export class Views {
  constructor(
    private readonly presence: Presence,
    private readonly relationships: Relationships,
  ) {}

  /** Looks up all that it takes to show these rows. */
  async of(
    tx: Transaction,
    lobbies: readonly LobbyRow[],
    invitations: readonly InvitationRow[] = [],
  ): Promise<View> {
    const playerIds = playersAmong(lobbies.flatMap((row) => row.userIds));
    const ids = [
      ...playerIds,
      ...lobbies.flatMap(awaitedIn),
      ...invitations.flatMap(({ fromId, toId }) => [fromId, toId]),
    ];
    const matchIds = lobbies.flatMap(({ visibility, matchId }) => (visibility === 'public' && matchId) || []);
    const [users, connected, unlisted, follows] = await Promise.all([
      tx.query<Pick<UserRow, keyof typeof PUBLIC_USER | 'managedBy'>>(sql`
        SELECT ${columnsIn(PUBLIC_USER)}, "managedBy" FROM "User" WHERE id ${among(ids)}`),
      this.presence.among(playerIds),
      matchIds.length === 0
        ? []
        : tx.query<{ id: string }>(sql`SELECT id FROM "Match" WHERE id ${among(matchIds)} AND NOT listed`),
      this.relationships.followsAmong(
        tx,
        invitations.map(({ toId, fromId }) => ({ userId: toId, otherId: fromId })),
      ),
    ]);
    return new View(
      new Map(users.map((user) => [user.id, publicUser(user)])),
      connected,
      new Set(unlisted.map(({ id }) => id)),
      follows,
      new Set(users.filter(({ managedBy }) => managedBy === null).map(({ id }) => id)),
    );
  }

  /** These invitations as their invited users see them. One whose lobby has just gone is left out. */
  async received(tx: Transaction, rows: readonly InvitationRow[]): Promise<InvitationDto[]> {
    const lobbies = await tx.lobby.findMany({ where: { id: { in: rows.map(({ lobbyId }) => lobbyId) } } });
    const view = await this.of(tx, lobbies, rows);
    const byId = new Map(lobbies.map((lobby) => [lobby.id, lobby]));
    return rows.flatMap((row) => {
      const lobby = byId.get(row.lobbyId);
      return lobby ? [view.invitation(row, lobby, row.toId)] : [];
    });
  }

  /** The lobby as somebody who has named it may see it. An invited user sees what the invitation shows. */
  async lobbyFor(tx: Transaction, row: LobbyRow, viewerId = ''): Promise<LobbyDto> {
    if (row.visibility === 'private' && row.bannedIds.includes(viewerId)) throw Problem.notFound('lobby');
    const isHidden =
      !membersOf(row).includes(viewerId) &&
      (await hidesFrom(tx, viewerId, [...row.userIds, ...row.invitedIds]));
    if (isHidden) throw Problem.notFound('lobby');
    const invitation = awaitedIn(row).includes(viewerId)
      ? await tx.invitation.findFirst({ where: { lobbyId: row.id, toId: viewerId, status: 'pending' } })
      : null;
    if (!invitation) return (await this.of(tx, [row])).lobby(row);
    if (invitation.withheld && row.visibility === 'private') throw Problem.notFound('lobby');
    return (await this.of(tx, [row], [invitation])).invitation(invitation, row, viewerId).lobby;
  }
}
