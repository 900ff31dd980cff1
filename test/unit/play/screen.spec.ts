import { describeEvent, describeLateSlap } from '../../../src/cli/play/event-log';
import { lobbyScreen, outcomeOf, tableScreen, type TableView } from '../../../src/cli/play/screen';
import { type Line, paint } from '../../../src/cli/play/text';
import type { Lobby, Match, Reaction } from '../../../src/protocol';
import { SAMPLE_TIME, sampleEvent, sampleMatch, sampleUser, turnOf } from '../../support/sample-match';

const now = Date.parse(SAMPLE_TIME);
const plain = (lines: Line[]) => lines.map((line) => paint(line, false).trimEnd()).join('\n');
const view = (match: Partial<Match>, rest: Partial<TableView> = {}): TableView => ({
  match: sampleMatch(match),
  seat: 0,
  taken: [],
  log: [],
  online: true,
  now,
  ...rest,
});
const pileOf = (...cards: string[]) => ({
  cards: cards.map((card, index) => ({ card, number: index + 1, seat: index % 2 })),
  deadCount: 1,
});
const seatsFor = (...names: string[]) =>
  names.map((name, seat) => ({
    ...sampleMatch().seats[0]!,
    seat,
    user: sampleUser(name),
    cardCount: 24 - seat,
  }));

describe('the table', () => {
  it('shows the hands, the pile, the challenge and the clock', () => {
    const match = {
      seats: seatsFor('Ada', 'Bo'),
      pile: pileOf('TH', 'XX', 'KS', '4D'),
      challenge: { challenger: 1, chancesLeft: 2 },
      endsAt: new Date(now + 65_000).toISOString(),
      ...turnOf(0, 5),
    };
    expect(plain(tableScreen(view(match, { log: [['Something happened']] }), 24))).toBe(
      `Rottesmell   1:05 left   double, sandwich

▸ 24 ████████████·············· You
  23 ████████████·············· Bo

          ┌───┌───┌───┌───────┐
          │10 │Jk │K  │4      │   4 cards, 1 burned
          │♥  │★  │♠  │♦  ♦   │   Bo challenged
          │   │   │   │      4│   2 chances left
          └───└───└───└───────┘

Your turn: answer with a J, Q, K or A.

Something happened




Enter or F lay    Space or J slap    Q quit`,
    );
  });

  it('keeps the top card in one place', () => {
    const columns = [1, 3, 6, 20].map((count) => {
      const screen = plain(tableScreen(view({ pile: pileOf(...Array<string>(count).fill('2C')) }), 24));
      return screen.split('\n')[5]!.indexOf('┐');
    });
    expect(columns).toEqual([30, 30, 30, 30]);
  });

  it('fits twelve seats on 24 rows, with its keys', () => {
    const lines = tableScreen(view({ seats: seatsFor(...'ABCDEFGHIJKL') }, { log: [['old'], ['new']] }), 24);
    expect(lines.length).toBeLessThanOrEqual(24);
    expect(plain(lines)).toMatch(/new\nEnter or F lay/);
  });

  it('tells of a lost connection', () => {
    expect(plain(tableScreen(view({}, { online: false }), 24))).toContain('Reconnecting');
  });

  it('names the winner and your place', () => {
    const standings = [1, 0].map((seat, index) => ({ seat, place: index + 1, cardCount: 0 }));
    const match = sampleMatch({ result: { reason: 'all_cards', standings } });
    expect(outcomeOf(match, 0)).toBe('Bo won with every card. You are number 2 of 2.');
    expect(outcomeOf(match, 1)).toBe('You won with every card.');
    expect(outcomeOf(sampleMatch({ result: { reason: 'not_ready', standings: [] } }), 0)).toMatch(
      /^Nobody won/,
    );
  });
});

describe('a race', () => {
  const told = (...slaps: Reaction[]) => {
    const won = {
      seat: slaps[0]!.seat,
      reason: 'slap' as const,
      cards: 9,
      slapRules: ['double' as const],
      slaps,
    };
    return plain([describeEvent(sampleEvent(4, 'pile.won', won), sampleMatch(), 0)!]);
  };

  it('is told with its margin', () => {
    const [me, bo] = [0, 1].map((seat) => (reactionMs: number) => ({ seat, reactionMs }));
    expect(told(me!(312.4), bo!(355))).toBe('You took 9 cards: double in 312 ms, 43 ms ahead of Bo');
    expect(told(bo!(300), me!(300.4))).toBe('Bo took 9 cards: double in 300 ms, 0.4 ms ahead of you');
    expect(told(bo!(100), me!(100))).toBe('Bo took 9 cards: double in 100 ms, on a draw with you');
    expect(plain([describeLateSlap(480, 360)])).toBe('You slapped in 480 ms: 120 ms too late');
  });
});

it('lets no name steer the terminal, on any screen', () => {
  const name = '\x1b[2J\x9bH\r\n\u202e\x07';
  const seats = seatsFor('Ada', name);
  const left = sampleEvent(4, 'seat.left', { seat: 1, reason: 'resigned', burned: 1 });
  const log = [describeEvent(left, sampleMatch({ seats }), 0)!];
  const lobby = { name, code: name, hostId: '', seats } as unknown as Lobby;
  const lines = [
    ...tableScreen(view({ seats, ...turnOf(1, 1) }, { log }), 24),
    ...tableScreen(view({ seats, status: 'starting' }), 24),
    ...lobbyScreen(lobby, 'usr_Ada', 'http://localhost', name),
  ];
  const text = lines.map((line) => paint(line, true)).join('');
  expect(text).toContain('\uFFFD[2J');
  const withoutColours = text.replace(new RegExp(`${name[0]}\\[[\\d;]+m`, 'g'), '');
  expect(withoutColours).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});
