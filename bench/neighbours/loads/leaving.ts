import { Bursts, type Load } from '../load';
import { countOf, seedPeople, seedPerson, seedTournaments } from '../seed';

/** 100 players at once leave an open tournament of 1,000, every second. At ten times, all 1,000 leave one of ten. */
export const leaving: Load = async (site, scale) => {
  const players = await seedPeople(site, 1_000);
  const tournaments = await seedTournaments(scale, site, await seedPerson(site), players);
  const calls = tournaments.flatMap((url) =>
    players.map(({ token }) => ({ method: 'POST', url: `${url}/withdraw`, token })),
  );
  return async (timeIsUp) => {
    const [bursts, size] = [new Bursts(), 100 * scale];
    await bursts.repeat(1_000, timeIsUp, (burst) => calls.slice(burst * size, (burst + 1) * size));
    const ids = players.map(({ id }) => `'${id}'`).join();
    const gone = calls.length - (await countOf(site, `"TournamentEntry" WHERE "userId" IN (${ids})`));
    if (gone !== bursts.served) throw new Error(`${bursts.served} were served, but ${gone} have left`);
    return bursts.summary();
  };
};
