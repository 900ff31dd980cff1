import { readFileSync } from 'node:fs';
import { ok } from '../../harness/api/api';
import { endMatch, startMatch } from '../../harness/api/lobby';
import { Socket } from '../../harness/api/socket';
import { eventually } from '../../harness/eventually';
import { useNode } from '../../harness/servers/app';
import { Config, Purger, Redis } from '../../src/infra';
import { packageFile } from '../../src/infra/package-files';
import { KEY_PATTERNS } from '../../src/infra/redis/permissions';
import { query } from '../support/sql';

const node = useNode({ rateLimits: true });

/** Each name in the first column of a section's table, with what the second column says of it. */
function stated(section: string) {
  const page = readFileSync(packageFile('docs/operators/lifetimes.md'), 'utf8');
  const text = page.split(/^## /m).find((part) => part.startsWith(section))!;
  return [...text.matchAll(/^\| (`.+?`) +\| (\S.*?) *\|$/gm)].flatMap(([, names, lifetime]) =>
    names!.split(', ').map((name) => ({ name: name.slice(1, -1), lifetime: lifetime! })),
  );
}

const namesIn = (section: string) =>
  stated(section)
    .map(({ name }) => name)
    .sort();

/** The keys in Redis, by the pattern that each belongs to. */
async function keysByPattern() {
  const redis = node.app.get(Redis);
  const prefix = redis.key('');
  const keys = await redis.call<string[]>('KEYS', `${prefix}*`);
  return keys.map((key) => ({ key, pattern: key.slice(prefix.length).replace(/:.*/, ':*') }));
}

describe('the manual states a lifetime', () => {
  it('for every table, and no other', async () => {
    const tables = await query(
      node.app.get(Config).databaseUrl,
      'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()',
    );
    expect(namesIn('PostgreSQL')).toEqual(tables.map(({ tablename }) => tablename as string).sort());
  });

  it('for every key that a node may use, and no other', () => {
    expect(namesIn('Redis')).toEqual([...KEY_PATTERNS].sort());
  });
});

it('leaves no key in Redis that does not expire, once the matches are over', async () => {
  const players = [await node.api.register('kari'), await node.api.guest()];
  const socket = await Socket.open(players[0]!);
  await node.api.post('/v1/auth/login', { username: 'kari', password: 'not this one' });
  await endMatch(await startMatch(players), players);
  await eventually(async () => ok(await players[1]!.delete('/v1/me')));
  await node.app.get(Purger).purgeOnOneNode();

  await eventually(async () => {
    const keys = await keysByPattern();
    const patterns = keys.map(({ pattern }) => pattern);
    expect(namesIn('Redis')).toEqual(expect.arrayContaining(patterns));
    const expiring = stated('Redis').filter(({ lifetime }) => lifetime.startsWith('Expires'));
    expect(patterns).toEqual(expect.arrayContaining(expiring.map(({ name }) => name)));
    const lasting: string[] = [];
    for (const { key } of keys) if ((await node.app.get(Redis).call('PTTL', key)) === -1) lasting.push(key);
    expect(lasting).toEqual([]);
  });
  socket.ws.close();
});
