import type { Transaction } from '../platform';

/** The ids of a user and of the bots that it owns. */
export async function userAndBots(tx: Transaction, userId: string): Promise<string[]> {
  const bots = await tx.user.findMany({ where: { ownerId: userId }, select: { id: true } });
  return [userId, ...bots.map(({ id }) => id)];
}
