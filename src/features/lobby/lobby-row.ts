import { HOUSE_USERS } from '../../core/catalog';
import { amendRules } from '../../core/engine';
import type { Card, Rules, User } from '../../core/wire';
import { type LobbyRow, sql } from '../../infra';

/** How long a lobby lasts with no change and no match. */
export const IDLE_MS = 30 * 60_000;

/** How long a member's request keeps a public lobby listed. */
export const LISTED_MS = 50_000;

/** A lobby is not renewed while it plays. This lasts until its members' sockets have been reported again. */
export const LISTED_AFTER_MATCH_MS = 15_000;

/** When the last match of the row `lobby` ended; null if it has had none, or that one runs. */
export const MATCH_ENDED_AT = sql`(SELECT "endedAt" FROM "Match" WHERE id = lobby."matchId")`;

export const BETWEEN_MATCHES = sql`("matchId" IS NULL OR ${MATCH_ENDED_AT} IS NOT NULL)`;

export const HOUSE: ReadonlyMap<string, User> = new Map(HOUSE_USERS.map((user) => [user.id, user]));

/** Everybody but the house bots. The first of them is the host, unless the host does not play. */
export function playersAmong(userIds: readonly string[]): string[] {
  return userIds.filter((id) => !HOUSE.has(id));
}

export function without(ids: readonly string[], others: readonly string[]): string[] {
  return ids.filter((id) => !others.includes(id));
}

export function isUnseatedHost(row: LobbyRow, userId: string): boolean {
  return !row.hostPlays && row.hostId === userId;
}

/** The host first, and then the other players. */
export function membersOf(row: Pick<LobbyRow, 'userIds' | 'hostId' | 'hostPlays'>): string[] {
  return playersAmong(row.hostPlays ? row.userIds : [row.hostId, ...row.userIds]);
}

/** Those for whom a seat is held. A player who is invited to a rematch may still have their own. */
export function awaitedIn(row: LobbyRow): string[] {
  return without(row.invitedIds, row.userIds);
}

export function freeSeatsIn(row: LobbyRow): number {
  return row.maxSeats - row.userIds.length - awaitedIn(row).length;
}

export function rulesOf(row: LobbyRow): Rules {
  return amendRules(row.rules as unknown as Rules);
}

export function dealOf(row: LobbyRow): Card[][] | null {
  return row.deal as Card[][] | null;
}

/** The handicaps that these users have, by id. */
export function handicapsOf(row: LobbyRow, userIds: readonly string[]): Record<string, number> {
  const all = Object.entries(row.handicaps as Record<string, number>);
  return Object.fromEntries(all.filter(([id]) => userIds.includes(id)));
}

export function handicapsBySeat(row: LobbyRow): number[] {
  const handicaps = handicapsOf(row, row.userIds);
  return row.userIds.map((id) => handicaps[id] ?? 0);
}
