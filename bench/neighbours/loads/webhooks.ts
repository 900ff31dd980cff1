import { Receiver } from '../../../harness/api/receiver';
import { post } from '../../../harness/api/rest';
import { query } from '../../../harness/query';
import { aborted, type Load } from '../load';
import { countOf, seedPeople, seedPerson, seedTournaments } from '../seed';

/** A tournament is cancelled whose 1,000 entrants have 10,000 webhooks. At ten times, ten such tournaments are. */
export const webhooks: Load = async (site, scale) => {
  const receiver = await new Receiver().listen();
  const [organiser, players] = [await seedPerson(site), await seedPeople(site, 1_000)];
  const tournaments = await seedTournaments(scale, site, organiser, players);
  await query(
    site.databaseUrl,
    `INSERT INTO "Webhook" (id, "userId", url, secret, events, "createdAt", "heldUntil")
     SELECT 'whk_' || left(md5(id || copy), 30), id, $2, 'whsec_' || md5(id), '{tournament.cancelled}', now(), now()
     FROM unnest($1::text[]) id, generate_series(1, 10) copy`,
    [players.map(({ id }) => id), receiver.url],
  );
  return async (timeIsUp) => {
    await Promise.all(tournaments.map((url) => post(`${url}/cancel`, organiser.token)));
    await aborted(timeIsUp);
    const written = await countOf(site, `"WebhookDelivery" WHERE type = 'tournament.cancelled'`);
    const text = `${written} of ${10_000 * scale} messages written, ${receiver.requests.length} sent`;
    if (receiver.requests.length === 0) throw new Error(`The load was not applied: ${text}`);
    return text;
  };
};
