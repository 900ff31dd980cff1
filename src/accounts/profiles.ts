import { Injectable } from '@nestjs/common';
import { type Caller, Database, Problem, publicUser, type UserRow } from '../platform';
import type { User } from '../protocol';
import { type Origin, revoke } from './credentials';
import type { PasswordChangeBody, ProfileChangeBody } from './dto/profile.dto';
import { PasswordChecks } from './password-checks';
import { hashPassword } from './passwords';
import { assertAllowedName } from './public-names';
import { assertNotTakenAway } from './taken-names';
import { UserChanges } from './user-changes';
import { assertNotGuest } from './users';

/** Not a 401, which tells a client that its token is no good. */
export function wrongPassword(): Problem {
  return Problem.forbidden('That is not your password.', 'wrong_password');
}

@Injectable()
export class Profiles {
  constructor(
    private readonly database: Database,
    private readonly changes: UserChanges,
    private readonly passwords: PasswordChecks,
  ) {}

  change(id: string, { displayName }: ProfileChangeBody): Promise<User> {
    return this.changes.apply(id, async (tx, user) => {
      if (displayName && displayName !== user.displayName) {
        assertAllowedName('displayName', displayName);
        await assertNotTakenAway(tx, id, { displayName });
      }
      return publicUser(await tx.user.update({ where: { id }, data: { displayName } }));
    });
  }

  /** Ends every other sign-in. API keys and apps go on working. */
  async changePassword(
    { user, credentialId }: Caller,
    body: PasswordChangeBody,
    origin: Origin,
  ): Promise<void> {
    assertNotGuest(user, 'have a password');
    const checked = await this.confirmPassword(user.id, body.currentPassword, origin);
    const passwordHash = await hashPassword(body.newPassword);
    await this.changes.apply(user.id, async (tx, now) => {
      if (now.passwordHash !== checked.passwordHash) throw wrongPassword();
      await tx.user.update({ where: { id: user.id }, data: { passwordHash } });
      await revoke(tx, user.id, { kind: 'sign_in', id: { not: credentialId } });
    });
  }

  /** Throws `wrong_password`. Guesses here and at login share one count. */
  async confirmPassword(id: string, password: string, { address }: Origin): Promise<UserRow> {
    const user = await this.database.user.findUniqueOrThrow({ where: { id } });
    const attempt = { username: user.username ?? id, password, address };
    if (!(await this.passwords.check(attempt, user.passwordHash))) throw wrongPassword();
    return user;
  }
}
