import { randomUUID } from 'node:crypto';
import { ClusterGroup, type RedisGroup, SentinelGroup } from '../../../harness/redis';
import { rottesmell, rowsIn, useFolder } from '../../support/backups';
import { useRedisGroup } from '../../support/redis-groups';
import { emptyDatabase } from '../../support/sql';

jest.setTimeout(180_000);

const path = useFolder();

describe.each<[string, () => Promise<RedisGroup>]>([
  ['Sentinel', () => SentinelGroup.start()],
  ['a cluster', () => ClusterGroup.start()],
])('with Redis on %s', (name, start) => {
  const deploy = useRedisGroup(start);

  it('a restore refuses a running node and its old keys, and takes a new prefix', async () => {
    const { group, stores, nodes } = await deploy({ count: 1 });
    await (await nodes[0].api.guest()).get('/v1/me');
    const run = (command: string, DATABASE_URL: string, REDIS_PREFIX = stores.redisPrefix) =>
      rottesmell({ ...group.settings, DATABASE_URL, REDIS_PREFIX }, command, path(name));
    const refused = (cause: string) => ({ code: 1, stderr: expect.stringContaining(cause) });
    const target = await emptyDatabase();

    expect(await run('backup', stores.databaseUrl)).toMatchObject({ code: 0, stderr: '' });
    expect(await run('restore', target)).toMatchObject(refused('A node runs on this Redis'));
    await nodes[0].close();
    expect(await run('restore', target)).toMatchObject(refused('Redis holds tokens or matches'));
    expect(await run('restore', target, randomUUID())).toMatchObject({ code: 0, stderr: '' });
    expect(await rowsIn(target, ['Queue'])).toEqual(await rowsIn(stores.databaseUrl, ['Queue']));
    expect(await rowsIn(target, ['User', 'Credential'])).not.toEqual([]);
  });
});
