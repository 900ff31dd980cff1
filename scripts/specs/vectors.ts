// Test vectors for clients in other languages. The server's own rules and referee work out every answer.
import { evolve, initialState, publicEvent, publicMatch } from '../../src/core/engine';
import { planTable, Runner, setupOf } from '../../src/core/local';
import type { MatchCommand } from '../../src/core/referee';
import {
  type Card,
  combinationsAt,
  describeSlapRule,
  type Match,
  type MatchEvent,
  type Rules,
  SLAP_RULES,
} from '../../src/core/wire';
import { compactVectors } from './compact-vectors';

/** Each rule's near misses and corners. Its plain case is its own example. */
const PILES = `
  7H | 7H 8S | 7H 7S 7D | 7H 7S 8D | 7H 7H | 5D QS 6C | QS KH | QS JH | KH QS KD | QH 4D KC | QH 4D 5S KC
  AC 9D | 5C 5D | TC AD | TC KD | JC 9D | AD 2S 9H | 4H 9C 4S | 9C 4H KD 4S | 4H 9C KD 2S 8D 4S
  8D 7C 6H 5S | 5S 6H 8D 7C | AS 2H 3C 4D | JS QH KC AD | QS KH AC 2D | 2D AC KH QS | KS AH 2C | 3S 2H AC | 4S 5D 4C
  2H 9H | 2H 9S KH | 2S 9H 4H KH | XX XX | XX 7H | 7H XX 7S | XX 7H XX | KH XX QS | 3D XX 7H | 4S XX 6C | 2H XX KH
  XX 4H 9C 4S`;

interface Script {
  hands: string;
  moves: string;
  rules?: Partial<Rules>;
}

interface MatchVector {
  name: string;
  start: object;
  steps: { frame: MatchEvent; table: object }[];
}

/** A move is a seat and what it does, or what the host does, or `wait` for the next clock to run out. */
const MATCHES: Record<string, Script> = {
  'A double takes every card': { hands: '7H 2C | 7S', moves: '0 play, 1 play, 0 slap' },
  'A wrong slap burns a card, and a sandwich takes it too': {
    hands: '5H 5D 2C | 9S 3C 4D',
    moves: '0 play, 1 slap, 1 play, 0 play, 1 slap, 1 play, 0 resign',
  },
  'A challenge is passed on, and then not met': {
    hands: 'QH 2C 8D | 3S JS 4S',
    moves: '0 play, 1 play, 1 play, 0 play, wait, 1 play, 0 resign',
  },
  'A slap beats a challenge': {
    hands: 'KH 2C 6D | 3S 3D 4S',
    moves: '0 play, 1 play, 1 play, 1 slap, 0 resign',
  },
  'One of three resigns, and the others play on': {
    hands: '2H 6C | 9S 4C 8C | 5D 6S',
    moves: '0 play, 1 resign, 2 play, 0 play, 2 play, 2 slap',
  },
  'A pause, and a card laid by the clock': {
    hands: '2H 6C | 9S 4C',
    moves: '0 play, pause, unpause, wait, 1 resign',
  },
};

const COMPACT_MATCHES: Record<string, Script> = {
  'A challenge, and a slap': {
    hands: 'KH 2C 6D | 3S 3D 4S',
    moves: '0 play, 1 play, 1 play, 1 slap, 0 resign',
  },
  'Every clock': {
    hands: '5H 8D 2C | 9S 3C 4D',
    moves: '0 play, 1 slap, 1 play, pause, unpause, 0 play, 1 resign',
    rules: { timeBankMs: 5_000, idleLimitMs: 60_000, lockoutMs: 1_000 },
  },
};

function cardsIn(text: string): Card[][] {
  return text
    .trim()
    .split(/[|\n]/)
    .map((cards) => cards.trim().split(' '));
}

function pileVector(cards: Card[]): object {
  const pile = cards.map((card, number) => ({ number, card }));
  const completes = (wrapRuns: boolean): string[] =>
    combinationsAt(pile, pile.length - 1, SLAP_RULES, wrapRuns);
  return { pile: cards, slapRules: completes(false), withWrapRuns: completes(true) };
}

/** What a client draws. */
function tableOf({ seq, status, seats, pile, challenge, dueTo, next, pause, result }: Match): object {
  const shown = seats.map(({ seat, status, cardCount }) => ({ seat, status, cardCount }));
  return { seq, status, seats: shown, pile, challenge, dueTo, next, pause, result };
}

function makeMove(runner: Runner, move: string): void {
  const [type, seat = -1] = move.split(' ').reverse();
  const logged = runner.events.length;
  let isDone = (): boolean => runner.events.length > logged;
  if (type !== 'wait') {
    const command = (
      type === 'slap' ? { type, number: runner.state.cardsLaid, link: null } : { type }
    ) as MatchCommand;
    runner.now += 400;
    isDone = () => false;
    runner.submit(
      Number(seat),
      command,
      () => (isDone = () => true),
      ({ detail }) => {
        throw new Error(`"${move}" was refused: ${detail}`);
      },
    );
  }
  for (let next = runner.settle(); !isDone(); next = runner.settle()) runner.now = next;
}

function matchVector([name, { hands, moves, rules }]: [string, Script]): MatchVector {
  const deal = cardsIn(hands);
  const players = deal.map((_, seat) => ({ kind: 'guest' as const, displayName: `Seat ${seat}` }));
  const setup = setupOf(planTable(players, { deal, rules }), name, Date.UTC(2026, 0, 1));
  const runner = new Runner(setup, [], { keepsPace: true });
  for (const move of [...deal.map((_, seat) => `${seat} ready`), ...moves.split(', ')])
    makeMove(runner, move);

  let state = initialState(setup);
  const start = tableOf(publicMatch(state));
  const steps = runner.events.flatMap((logged) => {
    const before = state;
    state = evolve(before, logged);
    const frame = publicEvent(before, logged, state);
    return frame ? { frame, table: tableOf(publicMatch(state)) } : [];
  });
  return { name, start, steps };
}

/** The text of vectors.json, with one pile, step or frame a line. */
export function vectorsJson(): string {
  const piles = [...SLAP_RULES.map((rule) => describeSlapRule(rule).example), ...cardsIn(PILES)].map(
    pileVector,
  );
  const [first = [], second = []] = Object.entries(COMPACT_MATCHES).map((entry) =>
    matchVector(entry).steps.map(({ frame }) => frame),
  );
  const matches = Object.entries(MATCHES).map(matchVector);
  const text = JSON.stringify({ piles, matches, compact: compactVectors(first, second) });
  return `${text.replace(/\{"(?:pile|name|frame|sender)":/g, '\n$&')}\n`;
}
