import { Injectable } from '@nestjs/common';
import { shownName } from '../accounts';
import {
  among,
  columnsIn,
  type InvitationRow,
  type LobbyRow,
  prepared,
  PUBLIC_USER,
  publicUser,
  type Transaction,
  type UserRow,
} from '../platform';
import type { Invitation, Lobby, User } from '../protocol';
import { Presence } from '../social';
import { awaitedIn, handicapsBySeat, hostOf, HOUSE, membersOf, playersAmong, rulesOf } from './lobby-row';

/** Turns rows into what clients see, with the users that the rows name. */
export class View {
  constructor(
    private readonly users: ReadonlyMap<string, User>,
    private readonly connected: ReadonlySet<string>,
  ) {}

  /** The fixed deal stays out: nobody sees a card before it is laid. */
  lobby(row: LobbyRow): Lobby {
    const { id, code, version, name, visibility, maxSeats, matchId } = row;
    const handicaps = handicapsBySeat(row);
    return {
      id,
      code,
      version,
      name: shownName(name),
      hostId: hostOf(row),
      hostPlays: row.unseatedHostId === null,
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
      matchId,
      expiresAt: row.expiresAt.toISOString(),
      closed: membersOf(row).length === 0,
    };
  }

  invitation(row: InvitationRow, lobby: LobbyRow): Invitation {
    const { id, status, rematchOf } = row;
    return {
      id,
      // An invitation changes once.
      version: status === 'pending' ? 1 : 2,
      lobby: this.lobby(lobby),
      from: this.user(row.fromId),
      to: this.user(row.toId),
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
  constructor(private readonly presence: Presence) {}

  /** Looks up all that it takes to show these rows, in one query. */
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
    const [users, connected] = await Promise.all([
      prepared<Pick<UserRow, keyof typeof PUBLIC_USER>>(tx)`
        SELECT ${columnsIn(PUBLIC_USER)} FROM "User" WHERE id ${among(ids)}`,
      this.presence.among(playerIds),
    ]);
    return new View(new Map(users.map((user) => [user.id, publicUser(user)])), connected);
  }

  async lobby(tx: Transaction, row: LobbyRow): Promise<Lobby> {
    return (await this.of(tx, [row])).lobby(row);
  }
}
