import { Prisma, Problem, type Transaction, type UserRow } from '../platform';
import { usernameKey } from './names';

/**
 * The same for usernames that look alike: I, l and 1; O and 0; rn and m; vv and w; and any separators.
 * The migration has an index on this very expression, so the two must change together.
 */
function shapeOf(username: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`btrim(regexp_replace(
    replace(replace(lower(translate(${username}, 'I10.-', 'llo__') COLLATE "C"), 'rn', 'm'), 'vv', 'w'), '_+', '_', 'g'), '_')`;
}

/** Throws `username_taken` if the name could pass for another user's, or a moderator has taken it from somebody. */
export async function assertUnmistakable(tx: Transaction, username: string): Promise<void> {
  const key = usernameKey(username);
  const [other] = await tx.$queryRaw<Pick<UserRow, 'username' | 'formerUsernameKey'>[]>`
    SELECT username, "formerUsernameKey" FROM "User"
    WHERE ${shapeOf(Prisma.sql`username`)} = ${shapeOf(Prisma.sql`${username}::text`)} OR "formerUsernameKey" = ${key}`;
  if (!other) return;
  const isSame = other.formerUsernameKey === key || usernameKey(other.username ?? '') === key;
  const detail = isSame ? 'That username is taken.' : `That username looks too like "${other.username}".`;
  throw Problem.conflict('username_taken', detail);
}

/** A renamed user may not know the new username, so the old one still signs in. */
export async function findBySignInName(tx: Transaction, username: string): Promise<UserRow | null> {
  const key = usernameKey(username);
  return (
    (await tx.user.findUnique({ where: { usernameKey: key } })) ??
    tx.user.findUnique({ where: { formerUsernameKey: key } })
  );
}
