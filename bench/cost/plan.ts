import type { ContestantName } from './contestants/contestant';
import type { Options } from './options';
import { type Scenario, type ScenarioName, SCENARIOS } from './scenarios';
import { SEATS } from './script';
import { rotated } from '../support/stats';
import { WARM_UP } from './trial';

/** A multiple of three, as Colyseus by default pings all its sockets every three seconds. */
const BRIEF_SECONDS = 9;

export interface Planned {
  name: ScenarioName;
  scenario: Scenario;
  contestant: ContestantName;
  tables: number;
  repeat: number;
  seconds: number;
  /** How many tables of ordinary deals it opens. */
  slots: number;
  sockets: number;
}

/** Every trial, in order. Those that are compared run next to each other, and their repeats far apart. */
export function planOf({ scenarios, only, tables: counts, seconds: given, repeats }: Options): Planned[] {
  const trials = scenarios.flatMap((name) => {
    const scenario: Scenario = SCENARIOS[name];
    const sizes = { each: counts, most: [Math.max(...counts)] };
    const contestants = scenario.contestants.filter((contestant) => only.includes(contestant));
    return Array.from({ length: repeats }, (_, repeat) =>
      (typeof scenario.tables === 'number' ? [scenario.tables] : sizes[scenario.tables]).flatMap((tables) => {
        const seconds = given ?? scenario.seconds?.(tables) ?? BRIEF_SECONDS;
        const slots = WARM_UP.tables + tables + (scenario.extraTables?.(seconds) ?? 0);
        const sockets = slots * SEATS + (scenario.extraSockets ?? 0);
        return rotated(contestants, repeat).map((contestant) => ({
          name,
          scenario,
          contestant,
          tables,
          repeat,
          seconds,
          slots,
          sockets,
        }));
      }),
    ).flat();
  });
  return trials.sort((a, b) => a.repeat - b.repeat);
}
