import { among, columnsOf, sql, type Sql, type Transaction, type UserRow } from '../../infra';

/** The ids of a user and of the bots that it owns. */
export async function userAndBots(tx: Transaction, userId: string): Promise<string[]> {
  const bots = await tx.user.findMany({ where: { ownerId: userId }, select: { id: true } });
  return [userId, ...bots.map(({ id }) => id)];
}

/**
 * Whoever changes a user, their activity, credentials, stats or ratings holds this lock. Call it once for all the
 * users of a transaction: it locks them in order of id, so two transactions cannot deadlock. Others can still write
 * rows that refer to the users, unless the lock is `exclusive`. It gives deleted users too.
 */
export function lockUsers(
  tx: Transaction,
  ids: readonly string[],
  { exclusive = false } = {},
): Promise<UserRow[]> {
  return tx.query<UserRow>(sql`
    SELECT ${columnsOf('User')} FROM "User" WHERE id ${among(ids)}
    ORDER BY id ${exclusive ? sql`FOR UPDATE` : sql`FOR NO KEY UPDATE`}`);
}

/**
 * As `lockUsers`, and then runs `read` in the same round trip. PostgreSQL starts it only once the locks are held, so
 * it sees what their last holder wrote. A join would not: it sees other tables as they were before it waited.
 */
export function lockUsersAndRead<Row>(
  tx: Transaction,
  ids: readonly string[],
  read: Sql,
): Promise<[UserRow[], Row[]]> {
  const locked = lockUsers(tx, ids);
  return Promise.all([locked, tx.query<Row>(read)]);
}

/** As `userAndBots`, with their rows locked. */
export async function lockUserAndBots(tx: Transaction, userId: string): Promise<string[]> {
  await lockUsers(tx, await userAndBots(tx, userId));
  // Again under the owner's lock, in case a bot was made just before it.
  const ids = await userAndBots(tx, userId);
  await lockUsers(tx, ids);
  return ids;
}
