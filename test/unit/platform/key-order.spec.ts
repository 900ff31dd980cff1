import fc from 'fast-check';
import { readyAfter } from '../../../src/infra/events/key-order';

const factsOf = (keys: number[][]) => keys.map((keys, index) => ({ position: BigInt(index + 1), keys }));

it('gives exactly the facts that follow no waiting fact with one of their keys', () => {
  const keys = fc.array(fc.array(fc.nat(12), { maxLength: 3 }), { maxLength: 20 });
  fc.assert(
    fc.property(keys, fc.bigInt(0n, 6n), (keys, start) => {
      const facts = factsOf(keys);
      const ready = readyAfter(start, facts);
      for (const [index, fact] of facts.entries()) {
        const isHeld = facts
          .slice(0, index)
          .filter((earlier) => !ready.includes(earlier))
          .some(
            ({ keys }) => !keys.length || !fact.keys.length || keys.some((key) => fact.keys.includes(key)),
          );
        expect(ready.includes(fact)).toBe(fact.position > start && !isHeld);
      }
    }),
    { seed: 27, numRuns: 500 },
  );
});
