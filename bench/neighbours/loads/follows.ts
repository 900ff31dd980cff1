import { Bursts, type Load } from '../load';
import { seedPeople, seedPerson } from '../seed';

/** One account sends 300 follows at once, every 2 s, which is all that its rate limit allows. */
export const follows: Load = async (site, scale) => {
  const [{ token }, others] = [await seedPerson(site), await seedPeople(site, 1_000)];
  return async (timeIsUp) => {
    const bursts = new Bursts();
    await bursts.repeat(2_000, timeIsUp, (burst) =>
      Array.from({ length: 300 * scale }, (_, index) => {
        const other = others[(300 * burst + index) % others.length];
        return { method: 'PUT', url: `${site.url}/v1/me/following/${other?.id}`, token };
      }),
    );
    return bursts.summary();
  };
};
