import 'reflect-metadata';
// Loads every feature, so that pruning knows all consumers.
import '../app.module';
import { planPrune, prune, type PruneReport } from '../features/retention';
import { type Database, SettingError } from '../infra';
import type { Flags } from './flags';
import { progressBar } from './rebuild-stats';
import { settingsFrom } from './settings';
import { withDatabase } from './stores';

function counted({ matches, tournaments }: PruneReport, which: 'pruned' | 'kept'): string {
  const [matchCount, tournamentCount] = [matches[which], tournaments[which]];
  return `${matchCount} match${matchCount === 1 ? '' : 'es'} and ${tournamentCount} tournament${tournamentCount === 1 ? '' : 's'}`;
}

async function pruneWithProgress(database: Database, before: Date): Promise<PruneReport | undefined> {
  const total = await database.match.count({ where: { endedAt: { lt: before } } });
  const show = progressBar(process.stderr, 'matches');
  let report: PruneReport | undefined;
  show(0, total);
  for await (report of prune(database, before))
    show(Math.min(total, report.matches.pruned + report.matches.kept), total);
  // A node may have pruned some meanwhile.
  show(total, total);
  return report;
}

/** `rottesmell prune`. */
export async function pruneNow(flags: Flags, dryRun: boolean): Promise<void> {
  const { retainMatchesMs } = settingsFrom(flags);
  if (retainMatchesMs === null) {
    throw new SettingError(
      'RETAIN_MATCHES sets no limit, so matches are kept for ever. Set it as for the server, such as RETAIN_MATCHES=365d.',
    );
  }
  const before = new Date(Date.now() - retainMatchesMs);
  const report = await withDatabase(flags, (database) =>
    (dryRun ? planPrune : pruneWithProgress)(database, before),
  );
  if (!report) return;
  const verb = dryRun ? 'Would prune' : 'Pruned';
  console.log(`${verb} ${counted(report, 'pruned')} that ended before ${before.toISOString()}.`);
  if (report.matches.kept + report.tournaments.kept > 0) {
    console.log(
      `${counted(report, 'kept')} of that age must stay for now: for an open case, a running tournament, or work that a server has yet to do.`,
    );
  }
}
