import { availableParallelism } from 'node:os';
import { hash, verify } from '@node-rs/argon2';
import { Semaphore } from '../platform';

/** The library's algorithm is Argon2id. A stored hash names its own costs, so these can rise. */
const COSTS = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };
const MAX_WAITING = 500;

/** Node's four pool threads also serve DNS and compression, and the event loop needs a core. */
const hashing = new Semaphore(availableParallelism() > 2 ? 2 : 1, MAX_WAITING, 'checking other passwords');

export function hashPassword(password: string): Promise<string> {
  return hashing.run(() => hash(password, COSTS));
}

/** Does the same work when there is no stored hash, so that the time taken tells nothing. */
export async function isPassword(password: string, stored: string | null | undefined): Promise<boolean> {
  if (stored) return hashing.run(() => verify(stored, password));
  await hashPassword(password);
  return false;
}
