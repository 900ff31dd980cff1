import { dealt } from '../../harness/matches/tables';
import { NewerFormat } from '../../src/core/common/versioned-format';
import type { MatchSetup, MatchState } from '../../src/core/engine';
import { checksumOf } from '../../src/core/replay/checksum';
import { checksumFieldsOf, REPLAY_FORMAT } from '../../src/core/replay/format';
import { openReplay } from '../../src/core/replay/read';
import { REPLAY_FORMAT_VERSION } from '../../src/core/wire';
import { packLog, unpackLog } from '../../src/live/archive/packing';
import {
  matchFromRow,
  type MatchRow,
  setupColumn,
  setupFromRow,
  summaryColumn,
} from '../../src/live/archive/rows';
import { eventsEntry, parseEntries, setupEntry } from '../../src/live/log/entries';
import { MATCH_FORMAT } from '../../src/live/log/format';
import { savedReplay } from '../support/replays';

// A later release is played by a made-up change, in which a match can have a theme.

const { setup, events, state } = dealt(['2 3', '4 5']).lay().resign(0);
const themed = { ...setup, theme: 'jungle' } as MatchSetup;
const withTheme = (older: object) => ({ theme: 'plain', ...older });

function later<Change>(format: { changes: readonly Change[] }, change: Change) {
  beforeEach(() => void (format.changes as Change[]).push(change));
  afterEach(() => void (format.changes as Change[]).pop());
}

function rowIn(formatVersion: number, stored: MatchSetup) {
  const seats = stored.users.map((user, seat) => ({ seat, user, ratingBefore: null, ratingAfter: null }));
  const columns = { setup: setupColumn(stored), summary: summaryColumn(state) };
  return { ...columns, formatVersion, seats } as unknown as MatchRow;
}

describe('a later format of matches', () => {
  const upcasts = { setup: withTheme, event: withTheme, summary: withTheme };
  later(MATCH_FORMAT, { upcasts });

  it('is written for every match', () => {
    expect(JSON.parse(setupEntry(setup))).toMatchObject({ v: 4 });
    expect(JSON.parse(eventsEntry(events))).toMatchObject({ v: 4 });
  });

  it('shows an older log in Redis in the newest shape', () => {
    const [first, second] = parseEntries(
      JSON.stringify([
        { v: 1, setup },
        { v: 2, events },
      ]),
    );
    expect(first?.setup).toEqual(withTheme({ ...setup, pauseRestartsTurn: true }));
    expect(second?.events).toEqual(events.map(withTheme));
  });

  it('shows an older row and its packed log in the newest shape', async () => {
    expect(setupFromRow(rowIn(1, setup))).toMatchObject({ id: setup.id, theme: 'plain' });
    expect(matchFromRow(rowIn(1, setup))).toMatchObject({ status: 'ended', theme: 'plain' });
    expect(await unpackLog(await packLog(events), 1)).toEqual(events.map(withTheme));
  });

  it('keeps a new field in a row and in a packed log', async () => {
    const { latest } = MATCH_FORMAT;
    const themedEvents = events.map((event) => ({ ...event, theme: 'jungle' }));
    expect(setupFromRow(rowIn(latest, themed))).toMatchObject({ theme: 'jungle' });
    expect(await unpackLog(await packLog(themedEvents), latest)).toEqual(themedEvents);
  });
});

it('refuses a log, a row and a packed log of a newer release, and says so', async () => {
  const newer = MATCH_FORMAT.latest + 1;
  expect(() => parseEntries(JSON.stringify([{ v: newer, events }]))).toThrow(NewerFormat);
  expect(() => setupFromRow(rowIn(newer, themed))).toThrow('Use a newer rottesmell');
  await expect(unpackLog(await packLog(events), newer)).rejects.toThrow(NewerFormat);
});

describe('a later format of replays', () => {
  const change = {
    isNeededBy: (match: MatchState) => 'theme' in match.setup,
    upcasts: { replay: withTheme },
  };
  later(REPLAY_FORMAT, { ...change, checksumFields: ['theme'] });

  const checksumWith = (formatVersion: number, theme: string) => {
    const replay = savedReplay();
    Object.assign(replay.match.rules, { theme });
    return checksumOf({ ...replay, formatVersion });
  };

  it('opens an older replay in the newest shape', () => {
    expect(openReplay(savedReplay()).value).toMatchObject({ formatVersion: 1, theme: 'plain' });
  });

  it("covers a new field with its own version's checksum, and with no earlier one", async () => {
    const { latest } = REPLAY_FORMAT;
    expect(await checksumWith(1, 'plain')).toBe(savedReplay().checksum);
    expect(await checksumWith(latest, 'plain')).not.toBe(await checksumWith(latest, 'jungle'));
  });
});

it('publishes the newest version of replays, whose checksum covers every field of the record of play', () => {
  const { match, events: shown, slaps, resumes } = savedReplay();
  const covered = checksumFieldsOf(REPLAY_FORMAT.latest);
  const uncovered = new Set<string>();
  JSON.stringify([match.rules, shown, slaps, resumes], (key, value: unknown) => {
    if (/^\D/.test(key) && !covered.has(key)) uncovered.add(key);
    return value;
  });
  expect([...uncovered]).toEqual([]);
  expect(REPLAY_FORMAT_VERSION).toBe(REPLAY_FORMAT.latest);
});
