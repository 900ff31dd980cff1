import { read } from '../../../harness/api/rest';
import { until } from '../../support/until';
import { Bursts, type Load } from '../load';
import { seedPeople, seedPerson, seedTournament } from '../seed';

/** 20 readers ask at once for the CSV of 2,000 players, every second. */
export const csv: Load = async (site, scale) => {
  const tournament = await seedTournament(site, await seedPerson(site), await seedPeople(site, 2_000));
  const url = `${tournament}/standings.csv`;
  const text = await until('the CSV', () => read('GET', url).catch(() => undefined));
  const rows = text.trim().split('\n').length - 1;
  if (rows !== 2_000) throw new Error(`The CSV has ${rows} rows`);
  return async (timeIsUp) => {
    const bursts = new Bursts();
    await bursts.repeat(1_000, timeIsUp, () =>
      Array.from({ length: 20 * scale }, () => ({ method: 'GET', url })),
    );
    return bursts.summary();
  };
};
