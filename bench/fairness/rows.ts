import type { Conduct, HandShape, Slap } from './hand';
import type { LinkShape } from './link';
import type { Race } from './table';

export const NEAR: LinkShape = { roundTripMs: 20, jitterMs: 2 };
export const FAR: LinkShape = { roundTripMs: 150, jitterMs: 5 };
export const MOBILE: LinkShape = { roundTripMs: 80, jitterMs: 20 };

const CAP_MS = 250;

/** Shares are in percent. The last seat is the one watched: the distant player, or the cheat. */
export interface Figures {
  races: number;
  share: number;
  shareByArrival: number;
  fasterWins: number;
  fasterWinsByArrival: number;
  meanGainMs: number;
  maxGainMs: number;
  /** A stall of the server is forgiven to any client that claims less, whatever it does with its pongs. */
  maxGainLessStallMs: number;
  medianWaitMs: number;
}

export interface Row {
  id: string;
  name: string;
  hands: HandShape[];
  nodes?: number;
  targets?: [figure: keyof Figures, min: number, max: number][];
}

export function hands(conduct: Conduct, ...links: LinkShape[]): HandShape[] {
  return links.map((link) => ({ link, conduct }));
}

const EVEN: [keyof Figures, number, number] = ['share', 47, 53];

export const ROWS: Row[] = [
  {
    id: 'claimed',
    name: '20 and 150 ms, with reactionMs',
    hands: hands('honest', NEAR, FAR),
    targets: [EVEN, ['fasterWins', 99, 100]],
  },
  {
    id: 'silent',
    name: '20 and 150 ms, without',
    hands: hands('silent', NEAR, FAR),
    targets: [EVEN, ['fasterWins', 95, 100]],
  },
  {
    id: 'nodes',
    name: '20 and 150 ms, on two nodes',
    hands: hands('honest', NEAR, FAR),
    nodes: 2,
    targets: [EVEN, ['fasterWins', 99, 100]],
  },
  { id: 'mobile', name: '20 ms and mobile, with reactionMs', hands: hands('honest', NEAR, MOBILE) },
  { id: 'mobile-silent', name: '20 ms and mobile, without', hands: hands('silent', NEAR, MOBILE) },
  {
    id: 'eight',
    name: 'Eight seats, mixed links',
    hands: hands('honest', NEAR, NEAR, NEAR, MOBILE, MOBILE, FAR, FAR, FAR),
  },
  {
    id: 'near',
    name: 'Four seats at 20 ms',
    hands: hands('honest', NEAR, NEAR, NEAR, NEAR),
    targets: [['medianWaitMs', 0, 30]],
  },
  {
    id: 'zero',
    name: '150 ms, always claims 0',
    hands: [...hands('honest', NEAR), ...hands('claims_zero', FAR)],
    targets: [['meanGainMs', -Infinity, 20]],
  },
  {
    id: 'stalls',
    name: '20 ms, claims 0 and delays pongs',
    hands: [...hands('honest', NEAR), ...hands('stalls', NEAR)],
    targets: [['maxGainMs', -Infinity, CAP_MS]],
  },
];

function seatWithLeast(race: Race, measure: (slap: Slap) => number): number {
  const values = race.slaps.map(measure);
  return values.indexOf(Math.min(...values));
}

export function figuresOf(races: readonly Race[]): Figures {
  const percent = (holds: (race: Race) => boolean): number =>
    (100 * races.filter(holds).length) / races.length;
  const winner = (race: Race): number => race.slaps.findIndex(({ won }) => won);
  const firstHeard = (race: Race): number => seatWithLeast(race, ({ arrivedAt }) => arrivedAt);
  const fastest = (race: Race): number => seatWithLeast(race, ({ trueMs }) => trueMs);
  const watched = races.flatMap(({ slaps }) => slaps.slice(-1));
  const gains = watched.map(({ trueMs, countedMs }) => trueMs - countedMs);
  const waits = races.map(({ waitMs }) => waitMs).sort((a, b) => a - b);
  return {
    races: races.length,
    share: percent((race) => winner(race) === race.slaps.length - 1),
    shareByArrival: percent((race) => firstHeard(race) === race.slaps.length - 1),
    fasterWins: percent((race) => winner(race) === fastest(race)),
    fasterWinsByArrival: percent((race) => firstHeard(race) === fastest(race)),
    meanGainMs: gains.reduce((sum, gain) => sum + gain, 0) / gains.length,
    maxGainMs: Math.max(...gains),
    maxGainLessStallMs: Math.max(
      ...watched.map(({ trueMs, countedMs, stallMs = 0 }) => trueMs - countedMs - stallMs),
    ),
    medianWaitMs: waits[waits.length >> 1] ?? NaN,
  };
}
