import { Command, InvalidArgumentError } from 'commander';
import { CONTESTANTS, type ContestantName } from './contestants/contestant';
import { type ScenarioName, SCENARIOS } from './scenarios';

export interface Options {
  scenarios: ScenarioName[];
  only: ContestantName[];
  tables: number[];
  /** Unless given, each scenario's own. */
  seconds?: number;
  repeats: number;
  profile?: boolean;
  chart?: boolean;
  out: string;
  from?: string;
  keep?: string;
}

const SCENARIO_NAMES = Object.keys(SCENARIOS) as ScenarioName[];

export function wholeUpTo(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`);
  };
}

function oneOf<Name extends string>(names: readonly Name[]): (text: string) => Name {
  return (text) => {
    const name = names.find((one) => one === text.toLowerCase());
    if (name) return name;
    throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
  };
}

function listOf<Item>(parse: (text: string) => Item): (text: string) => Item[] {
  return (text) => [...new Set(text.split(',').map((item) => parse(item.trim())))];
}

export function readOptions(): Options {
  const scenarios = SCENARIO_NAMES.map((name) => `  ${name.padEnd(12)}${SCENARIOS[name].about}`);
  const given = new Command('npm run bench --')
    .description('Measures what a play costs here, on bare ws, on Colyseus and on boardgame.io. Needs Linux.')
    .option(
      '--scenarios <names>',
      'default: all, or just plays with --only or --tables',
      listOf(oneOf(SCENARIO_NAMES)),
    )
    .option('--only <names>', `contestants: ${CONTESTANTS.join(', ')}`, listOf(oneOf(CONTESTANTS)))
    .option('--tables <counts>', 'default: 200,2000', listOf(wholeUpTo(10_000)))
    .option('--seconds <n>', 'of each measurement; default: 45 for plays, 9 for the others', wholeUpTo(60))
    .option('--repeats <n>', 'of each trial', wholeUpTo(15), 3)
    .option('--profile', "profile our server's CPU while it is measured, which slows it")
    .option('--chart', 'draw docs/img/cost.svg')
    .option('--keep <folder>', 'keep the filled lobbies there, so that later runs start sooner')
    .option('--out <file>', 'where the result goes, with any profiles beside it', 'bench/results/cost.json')
    .option('--from <file>', 'measure nothing: report on an earlier result')
    .addHelpText('after', `\nScenarios:\n${scenarios.join('\n')}`)
    .parse()
    .opts<Partial<Options> & Pick<Options, 'repeats' | 'out'>>();
  return {
    scenarios: given.only || given.tables ? ['plays'] : SCENARIO_NAMES,
    only: [...CONTESTANTS],
    tables: [200, 2_000],
    ...given,
  };
}
