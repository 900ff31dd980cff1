import { finishedInOrder, newUsers, store } from '../../../harness/matches/archive';
import { useNode } from '../../../harness/servers/app';
import { Database } from '../../../src/infra';

const node = useNode();
const DAY_MS = 86_400_000;
const noonLastWeek = new Date().setUTCHours(12, 0, 0, 0) - 7 * DAY_MS;

/** Archives a match for each of these days after `noonLastWeek`, in one batch, and gives the counter. */
async function archiveOn(...days: number[]) {
  const tables = [];
  for (const day of days)
    tables.push(finishedInOrder(await newUsers(node, 2), { at: noonLastWeek + day * DAY_MS }));
  await store(node, tables);
  return node.app.get(Database).archiveCounter.findFirstOrThrow();
}

it("counts the latest day's matches, in whatever order those of other days are archived", async () => {
  const counts = [];
  for (const days of [[-2, -1], [-1, 0, 0], [-1], [0, -3, 0], [0]])
    counts.push((await archiveOn(...days)).onLastDay);
  expect(counts).toEqual([1, 2, 2, 4, 5]);
});

it('does not move on to a day that has not come, if a clock is ahead', async () => {
  expect((await archiveOn(30)).lastDay.getTime()).toBeLessThanOrEqual(Date.now());
});
