import { randomBytes } from 'node:crypto';
import type { MatchSetup } from '../engine';
import { commitmentTo, SHUFFLE_ALGORITHM } from '../fairness';
import { newId } from '../platform';

export type MatchPlan = Pick<MatchSetup, 'users' | 'rules' | 'queue' | 'rated' | 'fixedDeal'> & {
  /** How long the seats have to get ready. */
  readyMs: number;
};

/** Gives a planned match its id and its secret seed. */
export function newSetup({ users, rules, queue, rated, fixedDeal, readyMs }: MatchPlan): MatchSetup {
  const seed = randomBytes(32).toString('hex');
  const createdAt = Date.now();
  return {
    id: newId('mat'),
    users,
    rules,
    queue,
    rated: rated && fixedDeal === null,
    fixedDeal,
    shuffle: { algorithm: SHUFFLE_ALGORITHM, commitment: commitmentTo(seed), seed },
    createdAt,
    readyBy: createdAt + readyMs,
  };
}
