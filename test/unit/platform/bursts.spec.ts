import { setImmediate as nextTurn } from 'node:timers/promises';
import { Bursts } from '../../../src/infra/overload/bursts';

it("begins four of a client's requests in a turn, in order, and another client's at once", async () => {
  const [bursts, begun] = [new Bursts(), [] as string[]];
  for (const request of '0123456789') bursts.add('ada', () => begun.push(request));
  bursts.add('bo', () => begun.push('b'));
  for (const expected of ['0123b', '4567', '89', '']) {
    expect(begun.splice(0).join('')).toBe(expected);
    await nextTurn();
  }
  bursts.add('ada', () => begun.push('again'));
  expect(begun).toEqual(['again']);
});
