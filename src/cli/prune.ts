import 'reflect-metadata';
// Loads every feature, so that pruning knows all consumers and tables.
import '../app.module';
import { GuestRemoval } from '../features/accounts';
import { emptyReport, planPrune, prune, type PruneReport } from '../features/retention';
import type { Database } from '../infra';
import type { Flags } from './flags';
import { progressBar } from './progress-bar';
import { withDatabase } from './stores';

function counted({ matches, tournaments }: PruneReport, which: 'pruned' | 'kept'): string {
  const [matchCount, tournamentCount] = [matches[which], tournaments[which]];
  return `${matchCount} match${matchCount === 1 ? '' : 'es'} and ${tournamentCount} tournament${tournamentCount === 1 ? '' : 's'}`;
}

async function pruneWithProgress(database: Database, before: Date): Promise<PruneReport> {
  const total = await database.match.count({ where: { endedAt: { lt: before } } });
  const show = progressBar(process.stderr, 'matches');
  let report = emptyReport();
  show(0, total);
  for await (report of prune(database, before))
    show(Math.min(total, report.matches.pruned + report.matches.kept), total);
  // A node may have pruned some meanwhile.
  show(total, total);
  return report;
}

async function pruneMatches(database: Database, before: Date, dryRun: boolean): Promise<void> {
  const report = await (dryRun ? planPrune : pruneWithProgress)(database, before);
  const verb = dryRun ? 'Would prune' : 'Pruned';
  console.log(`${verb} ${counted(report, 'pruned')} that ended before ${before.toISOString()}.`);
  if (report.matches.kept + report.tournaments.kept > 0) {
    console.log(
      `${counted(report, 'kept')} of that age must stay for now: for an open case, a running tournament, or work that a server has yet to do.`,
    );
  }
}

/** `rottesmell prune`. */
export function pruneNow(flags: Flags, dryRun: boolean): Promise<void> {
  return withDatabase(flags, async (database, { retainMatchesMs }) => {
    if (retainMatchesMs !== null)
      await pruneMatches(database, new Date(Date.now() - retainMatchesMs), dryRun);
    else
      console.log(
        'Matches are kept for ever. To prune them, set RETAIN_MATCHES as for the server, such as 365d.',
      );
    const guests = await new GuestRemoval(database).remove({ dryRun });
    console.log(
      `${dryRun ? 'Would remove' : 'Removed'} ${guests} guest${guests === 1 ? '' : 's'} who left nothing.`,
    );
  });
}
