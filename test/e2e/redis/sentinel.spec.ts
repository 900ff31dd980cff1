import { SentinelGroup } from '../../../bench/support/redis';
import { redisUrlsOf } from '../../../src/platform/redis/addresses';
import { PrimaryWatcher, SENTINEL_LAG_MS } from '../../../src/platform/redis/sentinel';
import { insist, replayAt, seqsOf, tableOn, upTo } from '../../support/cluster';
import { eventually } from '../../support/eventually';
import { useRedisGroup } from '../../support/redis-groups';

jest.setTimeout(120_000);

const deploy = useRedisGroup(() => SentinelGroup.start());

it('shows nobody an event that no replica holds, and plays on when one does', async () => {
  const { group, nodes } = await deploy();
  const { ada, first, second, matchId, lay } = await tableOn(nodes[0], nodes);
  await lay(1);
  await group.holdBackReplicas((await group.primaries())[0]!);

  expect((await first.request('resign', { matchId })).data.code).toBe('unavailable');
  for (const path of ['', '/events?after=0', '/replay'])
    expect((await ada.get(`/v1/matches/${matchId}${path}`)).status).toBe(503);
  await eventually(async () =>
    expect((await nodes[1].api.get('/health/playable')).body.detail).toContain('REDIS_REPLICAS asks for 1'),
  );
  for (const { events } of [first, second]) expect(events.at(-1)!.event).toBe('card.played');

  await group.letReplicasThrough();
  await insist(first, 'resign', { matchId });
  expect((await second.seen('match.ended')).result).toMatchObject({ reason: 'last_seat' });
});

it('loses no event when the primary is killed ahead of its replicas', async () => {
  const { group, nodes } = await deploy();
  const { first, second, matchId, lay } = await tableOn(nodes[0], nodes);
  await lay(1);
  const [primary] = await group.primaries();
  await group.holdBackReplicas(primary!);
  const laid = lay(2);
  await group.killPrimary(primary!, 300);
  await laid;
  await lay(3);
  await insist(second, 'resign', { matchId });

  const replay = await replayAt(nodes[1].api, matchId);
  expect(replay.match.result).toMatchObject({ reason: 'last_seat' });
  for (const socket of [first, second]) {
    await socket.seen('match.ended');
    expect(seqsOf(socket)).toEqual(upTo(replay.events.length));
    expect(replay.events).toMatchObject(socket.events);
  }
});

it('without REDIS_REPLICAS, gives up a match whose events the promoted replica lacks', async () => {
  const { group, nodes } = await deploy({ replicas: 0 });
  const { first, lay } = await tableOn(nodes[0], nodes);
  const [primary] = await group.primaries();
  await group.holdBackReplicas(primary!);
  await lay(1);
  await group.killPrimary(primary!, 0);
  expect((await first.seen('match.ended')).result).toMatchObject({ reason: 'server_error' });
});

describe('a node', () => {
  let watcher: PrimaryWatcher;
  afterEach(() => {
    watcher.close();
    jest.restoreAllMocks();
  });

  async function watch() {
    const { group } = await deploy({ count: 0 });
    const { REDIS_URL = '', REDIS_SENTINEL = '', REDIS_SENTINEL_PASSWORD } = group.settings;
    const listener = { isAway: jest.fn(() => false), moved: () => undefined };
    watcher = new PrimaryWatcher(redisUrlsOf(REDIS_URL), REDIS_SENTINEL, REDIS_SENTINEL_PASSWORD, listener);
    await watcher.open();
    const [primary] = await group.primaries();
    const replica = group.servers.find((server) => server !== primary)!;
    const urlOf = ({ port }: { port: number }) => watcher['urlOf']('127.0.0.1', port);
    return { listener, primary: primary!, replica, primaryUrl: urlOf(primary!), replicaUrl: urlOf(replica) };
  }

  it('stays with its primary when a sentinel names a replica, or a server that is gone', async () => {
    const { replica, primaryUrl, replicaUrl } = await watch();
    await watcher['follow'](replicaUrl);
    expect(watcher.url).toBe(primaryUrl);
    await replica.kill();
    await watcher['follow'](replicaUrl);
    expect(watcher.url).toBe(primaryUrl);
  });

  it('can tell a primary as a user whose ACL allows no command', async () => {
    const { primary } = await watch();
    await primary.send('ACL', 'SETUSER', 'bare', 'on', '>secret', '-@all');
    const url = `redis://bare:secret@${primary.address}`;
    await watcher['follow'](url);
    expect(watcher.url).toBe(url);
  });

  it('goes back to its former primary without an announcement, once no sentinel can lag', async () => {
    const { listener, primaryUrl, replicaUrl } = await watch();
    const now = performance.now();
    const clock = jest.spyOn(performance, 'now').mockReturnValue(now);
    watcher['moveTo'](replicaUrl);
    listener.isAway.mockReturnValue(true);
    await watcher['askers'][0]!();
    expect(watcher.url).toBe(replicaUrl);
    clock.mockReturnValue(now + SENTINEL_LAG_MS);
    await watcher['askers'][0]!();
    expect(watcher.url).toBe(primaryUrl);
  });
});

it.each([
  [{ REDIS_SENTINEL: 'other' }, /asking the sentinels for "other" failed: ERR No such master/],
  [{ REDIS_SENTINEL_PASSWORD: '' }, /asking the sentinels for "rottesmell" failed: NOAUTH/],
])('says why it cannot start with %j', async (env, cause) => {
  await expect(deploy({ env })).rejects.toThrow(cause);
});
