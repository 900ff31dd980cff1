import { shownName } from '../accounts';
import { HOUSE_USERS } from '../catalog';
import { amendRules } from '../engine';
import { type LobbyRow, PUBLIC_USER, publicUser, type Transaction } from '../platform';
import type { Card, Lobby, Rules, User } from '../protocol';

/** How long a lobby lasts with no change and no match. */
export const IDLE_MS = 30 * 60_000;

const HOUSE = new Map(HOUSE_USERS.map((user) => [user.id, user]));

/** Everybody but the house bots. The first of them is the host. */
export function playersAmong(userIds: readonly string[]): string[] {
  return userIds.filter((id) => !HOUSE.has(id));
}

export function rulesOf(row: LobbyRow): Rules {
  return amendRules(row.rules as unknown as Rules);
}

export function dealOf(row: LobbyRow): Card[][] | null {
  return row.deal as Card[][] | null;
}

export async function usersIn(tx: Transaction, rows: readonly LobbyRow[]): Promise<Map<string, User>> {
  const ids = playersAmong(rows.flatMap((row) => row.userIds));
  const players = await tx.user.findMany({ where: { id: { in: ids } }, select: PUBLIC_USER });
  return new Map([...HOUSE, ...players.map((player) => [player.id, publicUser(player)] as const)]);
}

/** The fixed deal stays out: nobody sees a card before it is laid. */
export function publicLobby(row: LobbyRow, users: ReadonlyMap<string, User>): Lobby {
  const { id, code, version, name, hostId, visibility, maxSeats, matchId } = row;
  return {
    id,
    code,
    version,
    name: shownName(name),
    hostId,
    visibility,
    maxSeats,
    seats: row.userIds.flatMap((userId, seat) => {
      const user = users.get(userId);
      return user ? { seat, user } : [];
    }),
    rules: rulesOf(row),
    fixedDeal: row.deal !== null,
    matchId,
    expiresAt: row.expiresAt.toISOString(),
  };
}

export async function lobbyFrom(tx: Transaction, row: LobbyRow): Promise<Lobby> {
  return publicLobby(row, await usersIn(tx, [row]));
}
