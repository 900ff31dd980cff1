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

it('begins 32 requests in a turn, and gives every waiting client a turn before any gets another', async () => {
  const [bursts, begun] = [new Bursts(), [] as string[]];
  const add = (client: string) => bursts.add(client, () => begun.push(client));
  for (let count = 0; count < 10; count++) add('ada');
  const crowd = Array.from({ length: 70 }, (_, index) => `guest ${index}`);
  crowd.forEach(add);
  const ada = (count: number) => Array<string>(count).fill('ada');
  for (const expected of [
    [...ada(4), ...crowd.slice(0, 28)],
    [...ada(4), ...crowd.slice(28, 56)],
    [...crowd.slice(56), ...ada(2)],
    [],
  ]) {
    expect(begun.splice(0)).toEqual(expected);
    await nextTurn();
  }
});
