import { Command } from 'commander';
import { listOf, oneOf, wholeUpTo } from '../support/options';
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

/** What a run takes unless told otherwise, so that it ends within six minutes. */
const HEADLINE: Pick<Options, 'scenarios' | 'only'> = {
  scenarios: ['plays'],
  only: ['compact', 'rottesmell', 'release', 'colyseus'],
};

const SCENARIO_NAMES = Object.keys(SCENARIOS) as ScenarioName[];

export function readOptions(): Options {
  const scenarios = SCENARIO_NAMES.map((name) => `  ${name.padEnd(12)}${SCENARIOS[name].about}`);
  const given = new Command('npm run bench --')
    .description('Measures what a play and a whole match cost here and on other servers. Needs Linux.')
    .option('--all', 'every scenario and every contestant, which takes about 45 minutes')
    .option('--scenarios <names>', 'default: plays', listOf(oneOf(SCENARIO_NAMES)))
    .option(
      '--only <names>',
      `contestants: ${CONTESTANTS.join(', ')}; default: ${HEADLINE.only.join()}`,
      listOf(oneOf(CONTESTANTS)),
    )
    .option('--tables <counts>', 'default: 2000', listOf(wholeUpTo(10_000)))
    .option(
      '--seconds <n>',
      'of each measurement; default: 15 for plays from 1,000 tables, else 9',
      wholeUpTo(60),
    )
    .option('--repeats <n>', 'of each trial', wholeUpTo(15), 1)
    .option('--profile', "profile our server's CPU while it is measured, which slows it")
    .option('--chart', 'draw docs/img/cost.svg')
    .option('--keep <folder>', 'keep the filled lobbies there, so that later runs start sooner')
    .option('--out <file>', 'where the result goes, with any profiles beside it', 'bench/results/cost.json')
    .option('--from <file>', 'measure nothing: report on an earlier result')
    .addHelpText('after', `\nScenarios:\n${scenarios.join('\n')}`)
    .parse()
    .opts<Partial<Options> & Pick<Options, 'repeats' | 'out'> & { all?: boolean }>();
  const usual = given.all ? { scenarios: SCENARIO_NAMES, only: [...CONTESTANTS] } : HEADLINE;
  return {
    scenarios: usual.scenarios,
    only: usual.only,
    tables: given.all ? [200, 2_000] : [2_000],
    ...given,
  };
}
