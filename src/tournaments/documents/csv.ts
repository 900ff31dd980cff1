import { stringify } from 'csv-stringify/sync';
import type { TournamentStanding } from '../../protocol';

const COLUMNS = [
  'rank',
  'name',
  'username',
  'points',
  'tiebreak',
  'matchesPlayed',
  'withdrawn',
  'seed',
  'userId',
];

/** Excel needs the byte order mark to read UTF-8. A name that would run as a formula gets an apostrophe before it. */
export function standingsCsv(standings: readonly TournamentStanding[]): string {
  const records = standings.map(({ user, withdrawalReason, ...figures }) => ({
    ...figures,
    name: user.displayName,
    username: user.username,
    withdrawn: withdrawalReason,
    userId: user.id,
  }));
  return stringify(records, {
    columns: COLUMNS,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
  });
}
