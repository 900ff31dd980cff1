import type { Transaction } from '../platform';
import { revoke } from './credentials';

/** Leaves only the id and kind that other players' matches refer to. Call it after `UserChanges.begin`. */
export async function anonymise(tx: Transaction, id: string): Promise<void> {
  await tx.user.update({
    where: { id },
    data: {
      username: null,
      usernameKey: null,
      displayName: 'Deleted player',
      passwordHash: null,
      ownerId: null,
      deletedAt: new Date(),
    },
  });
  await revoke(tx, id);
}
