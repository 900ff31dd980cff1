import { post } from '../../harness/api/rest';
import { query } from '../../harness/query';
import type { Tournament } from '../../src/client';
import { hashToken, newToken } from '../../src/features/accounts/credentials/secrets';
import { newEntrant } from '../../src/features/tournaments/formats/contest';
import { newId } from '../../src/infra/ids';
import type { Site } from './load';

export interface Person {
  id: string;
  token: string;
}

/** Registered users who are signed in. */
export async function seedPeople({ databaseUrl }: Site, count: number): Promise<Person[]> {
  const people = Array.from({ length: count }, () => ({ id: newId('usr'), token: newToken('sign_in') }));
  await query(
    databaseUrl,
    `WITH person AS (SELECT *, 'p' || right(id, 12) AS name FROM unnest($1::text[], $2::text[]) one(id, hash)),
     users AS (
       INSERT INTO "User" (id, kind, username, "usernameKey", "displayName", "lastSeenAt")
       SELECT id, 'registered', name, name, name, now() FROM person)
     INSERT INTO "Credential" (id, "userId", kind, "tokenHash", scopes, "lastUsedAt", "expiresAt")
     SELECT 'sin_' || right(id, 30), id, 'sign_in', hash, '{read,play,account}', now(), now() + interval '30 days'
     FROM person`,
    [people.map(({ id }) => id), people.map(({ token }) => hashToken(token))],
  );
  return people;
}

export async function seedPerson(site: Site): Promise<Person> {
  return (await seedPeople(site, 1))[0] as Person;
}

/** An open Swiss that these players have entered. Gives its URL. */
export async function seedTournament(
  { url, databaseUrl }: Site,
  organiser: Person,
  players: readonly Person[],
  settings: object = {},
): Promise<string> {
  const body = { name: 'Benchmark', format: 'swiss', rounds: 5, ...settings };
  const { id, code } = await post<Tournament>(`${url}/v1/tournaments`, organiser.token, body);
  const entries = players.map((player, index) => ({
    ...newEntrant(player.id, index + 1, 0),
    tournamentId: id,
  }));
  await query(
    databaseUrl,
    `WITH entered AS (INSERT INTO "TournamentEntry" SELECT * FROM json_populate_recordset(NULL::"TournamentEntry", $1))
     UPDATE "Tournament" SET "playerCount" = $2 WHERE id = $3`,
    [JSON.stringify(entries), players.length, id],
  );
  return `${url}/v1/tournaments/${code}`;
}

export async function seedTournaments(
  count: number,
  ...each: Parameters<typeof seedTournament>
): Promise<string[]> {
  const urls: string[] = [];
  while (urls.length < count) urls.push(await seedTournament(...each));
  return urls;
}

/** `rows` is a table, with any condition. */
export async function countOf({ databaseUrl }: Site, rows: string): Promise<number> {
  return (await query<{ count: number }>(databaseUrl, `SELECT count(*)::int FROM ${rows}`))[0]?.count ?? 0;
}
