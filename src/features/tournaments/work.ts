import { addWork, type TournamentRow, type Transaction, type WorkQueue } from '../../infra';

// The kinds of work that tournaments put on the queue. The subject of the first two is a tournament's id.
export const ADVANCE_TOURNAMENT = 'advance tournament';
export const OPEN_MATCHES = 'open tournament matches';
export const REVIEW_USER = "review a user's tournaments";
export const REVIEW_VOID = 'review a voided tournament match';

/** A node works on one of an organiser's tournaments at a time, for each of the first two kinds. */
export const ONE_BY_ORGANISER = { share: { runs: 1 } };

export type Organised = Pick<TournamentRow, 'id' | 'organiserId'>;

/** The organiser owns the work, so that many tournaments of one organiser delay nobody else's. */
export function scheduleFor(
  work: WorkQueue,
  tx: Transaction,
  name: typeof ADVANCE_TOURNAMENT | typeof OPEN_MATCHES,
  { id, organiserId }: Organised,
  dueAt?: Date,
): Promise<void> {
  return work.add(tx, name, id, { owner: organiserId, dueAt });
}

/** Has these users' tournaments follow, as the users are deleted or their sanctions change. */
export function reviewTournamentsOf(tx: Transaction, userIds: readonly string[]): Promise<void> {
  return addWork(
    tx,
    REVIEW_USER,
    userIds.map((subject) => ({ subject })),
  );
}

/** Has the match's tournament follow, if it has one, as the match is voided. */
export function reviewVoidedMatch(tx: Transaction, matchId: string): Promise<void> {
  return addWork(tx, REVIEW_VOID, [{ subject: matchId }]);
}
