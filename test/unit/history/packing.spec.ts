import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { playBotMatch } from '../../../harness/matches/simulation';
import { seated } from '../../../harness/matches/tables';
import type { LogEvent } from '../../../src/core/engine';
import { DICTIONARY, isDeflated, packJson, unpackJson } from '../../../src/live/archive/packed-json';
import { packLog, unpackLog } from '../../../src/live/archive/packing';

const short = seated(2).ready(['blåbær\n🂡', null]).resign(0).events;

it('gives back a short log, and one of many chunks', async () => {
  const long = Array.from({ length: 1_000 }, () => short).flat();
  for (const events of [short, long, playBotMatch({ seats: ['easy', 'easy', 'easy', 'easy'] }).events]) {
    expect(await unpackLog(await packLog(events), 1)).toEqual(events);
  }
  expect([isDeflated(await packLog(short)), isDeflated(await packLog(long))]).toEqual([true, false]);
});

it('keeps a field that is missing apart from one that is null', async () => {
  const value = fc.constantFrom(undefined, null, 0, 286.4, '', 'AS', false, [], [[1]], { seat: null });
  const event = fc.record(
    { type: fc.constantFrom('won', 'slapped'), at: fc.nat(), race: value, via: value },
    { requiredKeys: ['type', 'at'] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(event, { maxLength: 250, size: 'max' }), async (events) => {
      const unpacked = await unpackLog(await packLog(events as LogEvent[]), 3);
      expect(JSON.stringify(unpacked)).toBe(JSON.stringify(events));
    }),
    { seed: 27, numRuns: 30 },
  );
});

describe('packed JSON', () => {
  it('reads plain JSON too', () => {
    expect(unpackJson(Buffer.from('{"name": "Kåri"}'))).toEqual({ name: 'Kåri' });
    expect(unpackJson(packJson({ name: 'Kåri' }))).toEqual({ name: 'Kåri' });
  });

  it('keeps the dictionary that stored values refer to', () => {
    expect(createHash('sha256').update(DICTIONARY).digest('hex')).toBe(
      '677516328bb5508198112c3c8f6d260d6ed9bd355cdc298ef48f14f1de05e647',
    );
  });
});
