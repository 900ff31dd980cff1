// The rules that keep managed accounts from strangers. They are here, below every feature that must apply them;
// `groups` makes the accounts and writes the tables. A stranger is anybody outside the account's group.
import { among, Problem, sql, type Sql, type Transaction } from '../../infra';

export type Apart = (one: { userId: string }, other: { userId: string }) => boolean;

export function notForManaged(detail: string): Problem {
  return Problem.forbidden(detail, 'managed_account');
}

/** A condition: this user is a member of this group. */
export function inGroup(groupId: Sql | string, userId: Sql | string): Sql {
  return sql`EXISTS (SELECT FROM "GroupMember" gm WHERE gm."groupId" = ${groupId} AND gm."userId" = ${userId})`;
}

/** A condition on the "User" row `u`: the viewer may look it up by name. Moderators may look anybody up. */
export function findableBy(viewerId = ''): Sql {
  return sql`(u."managedBy" IS NULL OR ${inGroup(sql`u."managedBy"`, viewerId)}
    OR EXISTS (SELECT FROM "User" viewer WHERE viewer.id = ${viewerId} AND (viewer.moderator OR viewer.admin)))`;
}

/** A condition on the "User" row `u`: it is a managed account that may meet only its group. */
export const CONFINED = sql`EXISTS (SELECT FROM "Group" g WHERE g.id = u."managedBy" AND g.meets = 'group')`;

/** As `findableBy`, for a look-up by id. Whoever has met an account has its id, and must be able to block or report it. */
export function knowableBy(viewerId?: string): Sql {
  return sql`(NOT ${CONFINED} OR ${findableBy(viewerId)})`;
}

/** Each of these users who may meet only its group, with that group's members. */
async function circlesOf(tx: Transaction, userIds: readonly string[]): Promise<Map<string, Set<string>>> {
  const groups = await tx.query<{ confined: string[]; members: string[] }>(sql`
    SELECT array_agg(u.id) AS confined,
      ARRAY(SELECT "userId" FROM "GroupMember" WHERE "groupId" = u."managedBy") AS members
    FROM "User" u WHERE u.id ${among(userIds)} AND ${CONFINED} GROUP BY u."managedBy"`);
  return new Map(
    groups.flatMap(({ confined, members }) => {
      const circle = new Set(members);
      return confined.map((id) => [id, circle]);
    }),
  );
}

/** A test of whether one of two users may not meet the other, or undefined if all of these may meet anybody. */
export async function strangersAmong(
  tx: Transaction,
  userIds: readonly string[],
): Promise<Apart | undefined> {
  const circles = await circlesOf(tx, userIds);
  if (circles.size === 0) return undefined;
  const shuns = (one: string, other: string): boolean => circles.get(one)?.has(other) === false;
  return (a, b) => shuns(a.userId, b.userId) || shuns(b.userId, a.userId);
}

/** Throws `managed_account` unless these users may be together. Anybody can come to what is `open`. */
export async function assertMayMeet(
  tx: Transaction,
  userIds: readonly string[],
  { open = false } = {},
): Promise<void> {
  if (userIds.length < (open ? 1 : 2)) return;
  const circles = [...(await circlesOf(tx, userIds)).values()];
  if (circles.every((circle) => !open && userIds.every((id) => circle.has(id)))) return;
  throw notForManaged(
    `A managed account plays only with its group${open ? ', and this is open to others' : ''}. A leader can allow more.`,
  );
}

/** Whether any of these users is a managed account that the viewer must not be shown. */
export async function hidesFrom(
  tx: Transaction,
  viewerId: string | undefined,
  userIds: readonly string[],
): Promise<boolean> {
  const rows = await tx.query(sql`
    SELECT 1 FROM "User" u WHERE u.id = ANY(${userIds}::text[]) AND NOT ${knowableBy(viewerId)} LIMIT 1`);
  return rows.length > 0;
}

export async function anyManaged(tx: Transaction, userIds: readonly string[]): Promise<boolean> {
  const rows = await tx.query(sql`
    SELECT 1 FROM "User" WHERE id = ANY(${userIds}::text[]) AND "managedBy" IS NOT NULL LIMIT 1`);
  return rows.length > 0;
}

/** A stranger never follows a managed account, whomever that may meet. */
export async function assertMayFollow(tx: Transaction, userId: string, otherId: string): Promise<void> {
  await assertMayMeet(tx, [userId, otherId]);
  const rows = await tx.query(sql`
    SELECT 1 FROM "User" u WHERE id = ${otherId} AND "managedBy" IS NOT NULL AND NOT ${inGroup(sql`u."managedBy"`, userId)}`);
  if (rows.length > 0) throw notForManaged('Only its group may follow a managed account.');
}
