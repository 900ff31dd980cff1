import { post } from '../../../harness/api/rest';
import { aborted, type Load } from '../load';
import { countOf, seedPeople, seedPerson, seedTournaments } from '../seed';

/**
 * Ten Swiss tournaments start with the same 1,000 players, of whom none comes. Ten times that passes the limits, so
 * there it is the most that they allow, which is ten of 2,000, and an eleventh must be refused.
 */
export const absent: Load = async (site, scale) => {
  const [organiser, players] = [await seedPerson(site), await seedPeople(site, scale === 1 ? 1_000 : 2_000)];
  // Short enough for the first matches to be forfeited, and the next to be opened, while the bystanders are measured.
  const tournaments = await seedTournaments(10, site, organiser, players, { readyMs: 5_000 });
  const eleventh = await seedTournaments(1, site, organiser, []).catch((error: Error) => error.message);
  if (!eleventh.includes('too_many_tournaments')) throw new Error('An eleventh tournament was not refused');
  return async (timeIsUp) => {
    await Promise.all([
      aborted(timeIsUp),
      ...tournaments.map((url) => post(`${url}/start`, organiser.token)),
    ]);
    const theirs = `"TournamentPairing" JOIN "Tournament" ON id = "tournamentId" WHERE "organiserId" = '${organiser.id}'`;
    const [paired, opened] = [
      await countOf(site, theirs),
      await countOf(site, `${theirs} AND "matchId" IS NOT NULL`),
    ];
    const text = `${paired} pairings, ${opened} matches opened`;
    if (paired < 5 * players.length || opened === 0) throw new Error(`The load was not applied: ${text}`);
    return text;
  };
};
