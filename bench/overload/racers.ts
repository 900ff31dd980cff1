// The tables that are already playing. They have a process of their own, so that no load disturbs their timing.
import { setTimeout as sleep } from 'node:timers/promises';
import { SeededRandom } from '../../harness/random';
import { counts, describeRace, gapOf, type Race, wonByFaster } from '../support/race';
import { median } from '../support/stats';
import { serve } from './child';
import { RaceTable } from './race-table';
import { longestOwnDelayMs, resetTally, type Tally, tally } from './tally';

const TABLES = 40;

export interface RaceCount {
  counted: number;
  wonByFaster: number;
}

export interface RacersReport {
  all: RaceCount;
  /** The table that the long polls follow. */
  firstTable: RaceCount;
  notCounted: number;
  medianGapMs: number;
  /** The first few races that the faster hand did not win. */
  examples: string[];
  ownDelayMs: number;
  tally: Tally;
}

const tables: RaceTable[] = [];
const period = { from: Infinity, to: Infinity };

function racesInPeriod(): Race[] {
  return tables
    .flatMap((table) => table.allRaces())
    .filter(({ seenAt }) => seenAt >= period.from && seenAt <= period.to);
}

function countOf(races: readonly Race[]): RaceCount {
  return { counted: races.length, wonByFaster: races.filter(wonByFaster).length };
}

const methods = {
  /** Resolves to the first table's match, once all are playing. */
  async seat(url: string): Promise<string> {
    const seating = Array.from({ length: TABLES }, (_, index) =>
      RaceTable.seat(url, new SeededRandom(`table ${index}`)),
    );
    tables.push(...(await Promise.all(seating)));
    await Promise.all(tables.map((table, index) => sleep(index * 10).then(() => table.start())));
    return tables[0]?.matchId ?? '';
  },

  startCounting(): void {
    resetTally();
    Object.assign(period, { from: performance.now(), to: Infinity });
  },

  settledSoFar(): number {
    return racesInPeriod().filter((race) => race.answered === 2 && counts(race)).length;
  },

  stopCounting(): void {
    period.to = performance.now();
  },

  /** Waits this long at most for the races under way. */
  async report(waitMs: number): Promise<RacersReport> {
    const races = racesInPeriod();
    const deadline = performance.now() + waitMs;
    while (races.some(({ answered }) => answered < 2) && performance.now() < deadline) await sleep(100);
    const counted = races.filter(counts);
    return {
      all: countOf(counted),
      firstTable: countOf(counted.filter(({ matchId }) => matchId === tables[0]?.matchId)),
      notCounted: races.length - counted.length,
      medianGapMs: median(counted.map(gapOf).filter(Number.isFinite)),
      examples: counted
        .filter((race) => !wonByFaster(race))
        .slice(0, 3)
        .map(describeRace),
      ownDelayMs: longestOwnDelayMs(),
      tally,
    };
  },
};

export type Racers = typeof methods;

serve(methods);
