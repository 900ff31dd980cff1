import { SentinelGroup } from '../../../bench/support/redis';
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

it.each([
  [{ REDIS_SENTINEL: 'other' }, /asking the sentinels for "other" failed: ERR No such master/],
  [{ REDIS_SENTINEL_PASSWORD: '' }, /asking the sentinels for "rottesmell" failed: NOAUTH/],
])('says why it cannot start with %j', async (env, cause) => {
  await expect(deploy({ env })).rejects.toThrow(cause);
});
