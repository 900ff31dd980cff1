import { evolve, initialState } from '../../../src/engine';
import { eventsEntry, setupEntry } from '../../../src/game/store/entries';
import { Journal } from '../../../src/game/store/journal';
import { GameKeys } from '../../../src/game/store/keys';
import { Recaps } from '../../../src/game/store/recaps';
import { Redis } from '../../../src/platform/redis/redis';
import { useNode } from '../../support/app';
import { playBotMatch } from '../../support/simulation';

const node = useNode();
const { setup, events, shown } = playBotMatch({ seats: ['medium', 'medium', 'medium', 'medium'] });
const sent = shown.map(({ event, data }) => ({ event, data }));

async function writeLog(matchId: string, eventCount = events.length) {
  let state = initialState(setup);
  const entries = events.slice(0, eventCount).map((event, index) => {
    state = evolve(state, event);
    return [`${state.seq}-${index + 2}`, eventsEntry([event])] as const;
  });
  const [redis, key] = [node.app.get(Redis), node.app.get(GameKeys).log(matchId)];
  await Promise.all(
    [['0-1', setupEntry(setup)], ...entries].map(([id, entry]) => redis.call('XADD', key, id, 'e', entry)),
  );
  return state.seq;
}

async function recap(matchId: string, after: number, until: number) {
  const frames = await node.app.get(Recaps).frames(matchId, after, until);
  return frames.map(({ text }) => JSON.parse(text));
}

it('gives the frames that were sent, from any point and in any order of asking', async () => {
  const last = await writeLog('mat_whole');
  expect(last).toBeGreaterThan(300);
  const starts = [last - 1, 0, ...Array.from({ length: last }, (_, index) => (index * 101) % last)];
  for (const after of starts) {
    expect(await recap('mat_whole', after, after + 3)).toEqual(sent.slice(after, after + 3));
  }
  expect(await recap('mat_whole', 0, last)).toEqual(sent);
});

it('reads only the end of a log that it has folded before', async () => {
  const last = await writeLog('mat_again');
  await recap('mat_again', last - 2, last - 1);
  const [journal, redis] = [node.app.get(Journal), node.app.get(Redis)];
  await redis.call('XTRIM', node.app.get(GameKeys).log('mat_again'), 'MAXLEN', '100');
  expect(await journal.read('mat_again')).toBeNull();
  expect(await recap('mat_again', last - 1, last)).toEqual(sent.slice(-1));
});

it('gives what there is of a short log, and nothing of a lost one', async () => {
  const last = await writeLog('mat_short', 150);
  expect(await recap('mat_short', 90, last + 50)).toEqual(sent.slice(90, last));
  expect(await recap('mat_lost', 0, 10)).toEqual([]);
});
