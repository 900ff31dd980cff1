import { setImmediate as nextTurn } from 'node:timers/promises';
import { Turnstile } from '../../../src/platform/turnstile';

describe('a turnstile', () => {
  it('runs no more jobs at once than it is wide, in the order that they came', async () => {
    const turnstile = new Turnstile(2, 10, 'testing');
    const started: number[] = [];
    let running = 0;
    let most = 0;
    const job = async (number: number) => {
      started.push(number);
      most = Math.max(most, ++running);
      await nextTurn();
      running--;
    };
    await Promise.all([1, 2, 3, 4, 5, 6].map((number) => turnstile.run(() => job(number))));
    expect({ most, started }).toEqual({ most: 2, started: [1, 2, 3, 4, 5, 6] });
  });

  it('refuses a job when the line is full, and takes one again later', async () => {
    const turnstile = new Turnstile(1, 1, 'testing');
    const admitted = [turnstile.run(nextTurn), turnstile.run(nextTurn)];
    await expect(turnstile.run(nextTurn)).rejects.toMatchObject({ code: 'unavailable' });
    await Promise.all(admitted);
    expect(await turnstile.run(() => Promise.resolve('ran'))).toBe('ran');
  });

  it('frees the place of a job that fails', async () => {
    const turnstile = new Turnstile(1, 0, 'testing');
    await expect(turnstile.run(() => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
    expect(await turnstile.run(() => Promise.resolve('ran'))).toBe('ran');
  });
});
