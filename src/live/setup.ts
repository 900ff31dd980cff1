import { randomBytes } from 'node:crypto';
import type { MatchSetup } from '../core/engine';
import { commitmentTo, shuffleAlgorithmFor } from '../core/fairness';
import { newCheckedId } from '../infra';

export type MatchPlan = Pick<MatchSetup, 'users' | 'rules' | 'queue' | 'rated' | 'fixedDeal'> &
  Partial<Pick<MatchSetup, 'handicapsMs' | 'pausable' | 'tournamentId'>> & {
    /** How long the seats have to get ready. */
    readyMs: number;
  };

/** Gives a planned match its secret seed. */
export function newSetup(plan: MatchPlan, id: string = newCheckedId('mat')): MatchSetup {
  const { users, rules, queue, rated, fixedDeal, readyMs } = plan;
  const seed = randomBytes(32).toString('hex');
  const createdAt = Date.now();
  return {
    id,
    users,
    rules,
    queue,
    tournamentId: plan.tournamentId ?? null,
    rated: rated && fixedDeal === null,
    handicapsMs: plan.handicapsMs ?? [],
    pausable: plan.pausable ?? (!rated && users.some((user) => user.houseBot)),
    fixedDeal,
    shuffle: { algorithm: shuffleAlgorithmFor(rules), commitment: commitmentTo(seed), seed },
    createdAt,
    readyBy: createdAt + readyMs,
  };
}
