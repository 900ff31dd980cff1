import type { Transaction } from '../postgres/queries';
import type { Sql } from '../postgres/sql';

/**
 * A feature's part in pruning. It is a plain object and not a provider, because `rottesmell prune` starts no
 * server. `src/features/retention/parts.ts` lists them.
 */
export interface RetentionPart {
  /** A condition on the Match row `m`, which holds while the feature still needs that match. */
  keepsMatch?: Sql;
  /** The same for the Tournament row `t`. */
  keepsTournament?: Sql;
  /** Runs in the transaction that deletes these matches, while their rows are still there. */
  beforePrune?(tx: Transaction, matchIds: readonly string[]): Promise<void>;
  /** Deletes a few of the feature's other rows that ended before this time. Says whether there may be more. */
  pruneOwn?(tx: Transaction, before: Date): Promise<boolean>;
}
