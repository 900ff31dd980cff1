import { readFileSync } from 'node:fs';
import { CompactCodec } from '../../src/client/codec';
import { applyEvent } from '../../src/client/match/state';
import { COMPACT_EVENTS, COMPACT_FIELDS, type Match, type MatchEvent, SLAP_RULES } from '../../src/core/wire';
import { packageFile } from '../../src/infra/package-files';
import { EVENT_DATA } from '../../src/live/dto/events.dto';
import type { CompactVector } from './compact-vectors';
import { vectorsJson } from './vectors';

const text = readFileSync(packageFile('vectors.json'), 'utf8');
const { piles, matches, compact } = JSON.parse(text) as {
  compact: CompactVector[];
  piles: { pile: string[]; slapRules: string[]; withWrapRuns: string[] }[];
  matches: { name: string; start: Match; steps: { frame: MatchEvent; table: Match }[] }[];
};

it('is what the engine gives now; "npm run specs" writes it', () => {
  expect(text).toBe(vectorsJson());
});

it('shows every slap rule and every event', () => {
  expect(new Set(piles.flatMap(({ slapRules }) => slapRules))).toEqual(new Set(SLAP_RULES));
  const events = matches.flatMap(({ steps }) => steps.map(({ frame }) => frame.event));
  expect(new Set(events)).toEqual(new Set(Object.keys(EVENT_DATA)));
});

it.each([
  ['7H 8S', [], []],
  ['5C 5D', ['double', 'tens', 'top_bottom'], ['double', 'tens', 'top_bottom']],
  ['QS KH AC 2D', [], ['four_in_a_row', 'three_in_a_row']],
  ['XX XX', ['joker'], ['joker']],
])('judges %s as the rules say', (cards, slapRules, withWrapRuns) => {
  expect(piles).toContainEqual({ pile: cards.split(' '), slapRules, withWrapRuns });
});

it.each(matches)('lets the SDK reach each table from the frames alone: $name', ({ start, steps }) => {
  let match = start;
  for (const { frame, table } of steps) {
    match = applyEvent(match, frame);
    expect(match).toMatchObject(table);
  }
  expect(match.status).toBe('ended');
});

describe('compact frames', () => {
  const page = readFileSync(packageFile('docs/clients/compact.md'), 'utf8');

  it('are read by the SDK as the frames that they stand for', () => {
    const codec = new CompactCodec();
    const sent = compact.filter(({ sender }) => sender === 'server');
    expect(sent.map(({ hex }) => codec.decode(Buffer.from(hex, 'hex')))).toEqual(
      sent.map(({ frame }) => frame),
    );
  });

  it("have the codes and the example of the manual's page", () => {
    const listed = (title: string) =>
      new RegExp(`^${title}: ([^]+?)\\n(\\n|\`)`, 'm').exec(page)![1]!.split(/\s+/);
    expect([listed('events'), listed('fields')]).toEqual([COMPACT_EVENTS, COMPACT_FIELDS]);
    const examples = [
      { event: 'play', id: 4, data: { matchId: 1, number: 7 } },
      { event: 'ack', id: 4, data: { number: 7 } },
    ];
    for (const frame of examples)
      expect(page.replaceAll(' ', '')).toContain(
        `${Buffer.from(new CompactCodec().encode(frame)).toString('hex')}[`,
      );
  });
});
