import type { StallMeter } from '../../../src/infra';
import { Feed } from '../../../src/live/feeds/feed';
import type { Frame } from '../../../src/live/feeds/frame';

function frame(seq: number, fields: Partial<Frame> = {}): Frame {
  return { seq, text: `live ${seq}`, card: 0, last: false, ...fields } as Frame;
}

/** What a reader who has seen up to `after` is given, once these frames have come live. */
async function missed(live: Frame[], after: number, limit = 100) {
  const readLog = (_: string, from: number) => Promise.resolve([frame(from + 1, { text: 'log' })]);
  const feed = new Feed('mat_1', readLog, {} as StallMeter);
  feed.deliver(live);
  return (await feed.read(after, limit)).map(({ text }) => text);
}

it('gives a late subscriber the frames before the first card without reading the log', async () => {
  const live = [frame(1), frame(2), frame(2), frame(3)];
  expect(await missed(live, 0)).toEqual(['live 1', 'live 2', 'live 3']);
  expect(await missed(live, 1, 1)).toEqual(['live 2']);
});

it('leaves a frame that it missed to the log', async () => {
  const live = [frame(1), frame(3)];
  expect([await missed(live, 0), await missed(live, 1)]).toEqual([['live 1'], ['log']]);
  expect(await missed([frame(2)], 0)).toEqual(['log']);
});

it.each([{ card: 1 }, { last: true }])('keeps none after a frame with %j', async (fields) => {
  expect(await missed([frame(1), frame(2, fields), frame(1)], 0)).toEqual(['log']);
});
