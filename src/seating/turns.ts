import type { Redis } from '../platform/redis/redis';

/** Whether it is this node's turn at a chore. Turns only save work: two nodes may still overlap. */
export async function takeTurn(redis: Redis, chore: string, forMs: number): Promise<boolean> {
  return (await redis.call('SET', redis.key(`turn:${chore}`), '1', 'NX', 'PX', String(forMs))) !== null;
}

export async function endTurn(redis: Redis, chore: string): Promise<void> {
  await redis.call('DEL', redis.key(`turn:${chore}`));
}
