import 'reflect-metadata';
import fc from 'fast-check';
import { quickValidator, validated } from '../../../src/platform/http/validate';
import { commandsOf } from '../../../src/realtime/command';
import { Gateway } from '../../../src/realtime/gateway';
import { junk } from '../../support/fuzz';

function outcomeOf(check: () => object) {
  try {
    return { ...check() };
  } catch (problem) {
    return (problem as Error).message;
  }
}

it.each(commandsOf(Gateway))('checks the data of $name the quick way exactly as the long way', ({ data }) => {
  const quick = quickValidator(data, 'data');
  const text = fc.oneof(fc.constantFrom('mat_1', ' mat_1 '), junk);
  const number = fc.oneof(fc.constantFrom(0, 1, 2.5), junk);
  const fields = Object.entries({
    matchId: text,
    token: text,
    entropy: text,
    number,
    after: number,
    reactionMs: number,
  });
  const inputs = fc.subarray(fields, { maxLength: 3 }).chain((some) => fc.record(Object.fromEntries(some)));

  fc.assert(
    fc.property(fc.oneof({ arbitrary: inputs, weight: 9 }, junk), (value) => {
      const input: unknown = JSON.parse(JSON.stringify(value));
      expect(outcomeOf(() => quick(input))).toEqual(outcomeOf(() => validated(data, input, 'data')));
    }),
    { seed: 7, numRuns: 1_500 },
  );
});
