import { ok, type Player } from '../../../harness/api/api';
import { endMatch, invite, openLobby, startMatch } from '../../../harness/api/lobby';
import { report } from '../../../harness/api/moderation';
import { at, organise } from '../../../harness/api/tournaments';
import { useNode } from '../../../harness/servers/app';
import { GuestRemoval } from '../../../src/features/accounts';
import { Config, Database, Purger, sql } from '../../../src/infra';
import { query } from '../../support/sql';

const node = useNode();
const ask = (text: string, values?: unknown[]) => query(node.app.get(Config).databaseUrl, text, values);
const removal = () => node.app.get(GuestRemoval);

/** As if the players had last been seen that many days ago. */
async function away(days: number, ...players: Player[]) {
  const values = [players.map(({ user }) => user.id), `${days} days`];
  await ask(
    `UPDATE "User" SET "createdAt" = "createdAt" - $2::interval, "lastSeenAt" = "lastSeenAt" - $2::interval
     WHERE id = ANY($1)`,
    values,
  );
  await ask(
    `UPDATE "Credential" SET "expiresAt" = "expiresAt" - $2::interval WHERE "userId" = ANY($1)`,
    values,
  );
  await node.app.get(Purger).purge();
}

async function exists({ user }: Player) {
  return (await node.api.get(`/v1/users/${user.id}`)).status === 200;
}

describe('a guest', () => {
  it('goes once its sign-in has expired, if it left nothing', async () => {
    const [gone, recent, loggedOut] = [
      await node.api.guest(),
      await node.api.guest(),
      await node.api.guest(),
    ];
    const member = await node.api.register('long_gone');
    ok(await loggedOut.post('/v1/auth/logout'));
    await away(31, gone, member);
    await away(29, recent, loggedOut);

    expect(await removal().remove({ dryRun: true })).toBe(1);
    expect(await exists(gone)).toBe(true);
    expect(await removal().remove()).toBe(1);
    expect(await Promise.all([gone, recent, loggedOut, member].map(exists))).toEqual([
      false,
      true,
      true,
      true,
    ]);
    ok(await recent.get('/v1/me'));
  });

  it.each<[string, (guest: Player, other: Player) => Promise<unknown>]>([
    ['has played', async (guest, other) => endMatch(await startMatch([guest, other]), [guest, other])],
    ['is followed', async (guest, other) => ok(await other.put(`/v1/me/following/${guest.user.id}`))],
    ['is reported', async (guest, other) => ok(await report(other, guest))],
    ['is invited', async (guest, other) => invite(other, await openLobby([other]), guest)],
    ['has saved data', async (guest) => ok(await guest.put('/v1/me/data/save', { value: 1 }))],
    ['has entered a tournament', (guest, other) => organise(other, {}, [guest])],
    [
      "is in a tournament's log",
      async (guest, other) =>
        ok(await other.delete(at(await organise(other, {}, [guest]), `/players/${guest.user.id}`))),
    ],
  ])('stays if it %s', async (what, act) => {
    const guest = await node.api.guest();
    await act(guest, await node.api.register(what.replace(/\W/g, '').slice(-12)));
    await away(400, guest);
    await removal().remove();
    expect(await exists(guest)).toBe(true);
  });

  it('stays if somebody is adding a row that names it, and holds nobody up', async () => {
    const [guest, other] = [await node.api.guest(), await node.api.guest()];
    await away(31, guest);
    let commit = () => {};
    let written = () => {};
    const hasWritten = new Promise<void>((resolve) => (written = resolve));
    const writing = node.app.get(Database).transaction(async (tx) => {
      await tx.query(sql`INSERT INTO "Relationship" (id, "userId", "otherId", kind)
        VALUES ('rel_x', ${other.user.id}, ${guest.user.id}, 'follow')`);
      written();
      await new Promise<void>((resolve) => (commit = resolve));
    });
    await hasWritten;
    expect(await removal().remove()).toBe(0);
    commit();
    await writing;
    expect(await exists(guest)).toBe(true);
  });
});

it('goes through more users than one step holds', async () => {
  await ask(`INSERT INTO "User" (id, kind, "displayName", "createdAt")
    SELECT 'usr_' || md5(n::text), CASE WHEN n % 3 = 0 THEN 'registered' ELSE 'guest' END::"UserKind", 'x', '2020-01-01'
    FROM generate_series(1, 900) n`);
  expect(await removal().remove()).toBe(600);
  expect(await removal().remove()).toBe(0);
});

it('has an index to look in for each column that can name a guest', async () => {
  const indexed = await ask(`SELECT relname AS table, attname AS column FROM pg_index
    JOIN pg_class t ON t.oid = indrelid JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]`);
  const columns = await removal().userColumns();
  expect(columns).toContainEqual({ table: 'Relationship', column: 'otherId' });
  expect(indexed).toEqual(expect.arrayContaining(columns));
});
