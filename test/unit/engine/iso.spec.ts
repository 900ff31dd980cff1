import fc from 'fast-check';
import { iso } from '../../../src/engine/iso';

it('writes every time as toISOString does', () => {
  const nearMinute = fc.integer({ min: -2, max: 2 }).map((ms) => Date.UTC(2027, 0, 1) + ms);
  fc.assert(
    fc.property(fc.oneof(fc.integer({ min: 0, max: Date.UTC(3000, 0) }), nearMinute), (at) => {
      expect(iso(at)).toBe(new Date(at).toISOString());
    }),
    { seed: 1, numRuns: 2_000 },
  );
});
