import { ok } from '../../../harness/api/api';
import { finishedInOrder, newUsers, store } from '../../../harness/matches/archive';
import { useNode } from '../../../harness/servers/app';
import { Database } from '../../../src/infra';

const node = useNode();
const DAY_MS = 86_400_000;

it("counts today's matches, in whatever order those of other days are archived", async () => {
  // The day stays the same even if the test runs at midnight.
  const noon = new Date().setUTCHours(12, 0, 0, 0) + DAY_MS;
  const batches = [[-2, -1], [-1, 0, 0], [-1], [0, -3, 0], [0]];
  const seen = [];
  for (const days of batches) {
    const tables = [];
    for (const day of days)
      tables.push(finishedInOrder(await newUsers(node, 2), { at: noon + day * DAY_MS }));
    await store(node, tables);
    seen.push((await node.app.get(Database).archiveCounter.findFirstOrThrow()).onLastDay);
  }
  expect(seen).toEqual([1, 2, 2, 4, 5]);
  expect(ok(await node.api.get('/v1/stats'))).toMatchObject({ matchesToday: 5, matchesTotal: 10 });
});
