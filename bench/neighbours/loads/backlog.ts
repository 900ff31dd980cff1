import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'redis';
import { EndedMatches, UNARCHIVED } from '../../archive/ended';
import type { Load } from '../load';

const MATCHES = 5_000;

/** One match in this many was played out. The others were resigned, or Redis would need gigabytes. */
const FULL_EVERY = 25;

/** 5,000 rated duels have ended and are not archived, as after an outage of PostgreSQL. */
export const backlog: Load = async (site, scale) => {
  const count = MATCHES * scale;
  const ended = new EndedMatches(site, 2 * count);
  await ended.addPlayers();
  const full = await ended.play('full', count / FULL_EVERY);
  const short = await ended.play('short', count - full.length);
  const ids = full.flatMap((id) => [id, ...short.splice(1 - FULL_EVERY)]);
  await ended.database.disconnect();
  return async (timeIsUp) => {
    await ended.release(ids);
    const redis = await createClient({ url: site.redisUrl }).connect();
    let left = count;
    while (!timeIsUp.aborted && left > 0) left = await sleep(200).then(() => redis.zCard(UNARCHIVED));
    redis.destroy();
    if (left >= count) throw new Error('The load was not applied: no match was archived');
    return `${count - left} of ${count} archived`;
  };
};
