import { prune, type PruneReport } from '../../src/features/retention';
import { Database, handledUpTo, sql } from '../../src/infra';
import { eventually } from '../eventually';
import type { TestNode } from '../servers/app';

/** Waits until every consumer has handled every archived match. */
export function consumed({ app }: Pick<TestNode, 'app'>) {
  return eventually(async () => {
    const { done } = await app.get(Database).queryOne<{ done: boolean }>(sql`
      SELECT ${handledUpTo('match.archived')} >= (SELECT coalesce(max(last), 0) FROM "ArchiveCounter") AS done`);
    if (!done) throw new Error('A consumer is behind');
  }, 120_000);
}

/** Prunes what ended before this time. By default that is everything. */
export async function pruneBefore({ app }: Pick<TestNode, 'app'>, time = Date.now() + 60_000) {
  let report: PruneReport | undefined;
  for await (report of prune(app.get(Database), new Date(time)));
  return report!;
}
