import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { releasedCommand } from '../../harness/servers/last-release';
import { COMMAND } from '../../harness/servers/process';
import { openFileLimit } from '../support/machine';
import { Stores } from '../support/stores';
import { boardgame } from './contestants/boardgame';
import { colyseus, colyseusDefault } from './contestants/colyseus';
import { compactProtocol } from './contestants/compact';
import { type Contestant, type ContestantName, OURS } from './contestants/contestant';
import { floor } from './contestants/floor';
import { fillLobbies, service } from './contestants/rottesmell';
import type { Figures } from './figures';
import type { Options } from './options';
import { installPeers } from './peers';
import { type Planned, planOf } from './plan';
import { summaryOf } from './profile';
import { rounded } from './report';
import { newResult, record, type Result } from './result';
import { PLAYS_A_SECOND } from './scenarios';
import { Deals } from './script';
import { Trial, WARM_UP } from './trial';

const TRIAL_TIMEOUT_MS = 480_000;
const SPARE_FILES = 300;

type Contestants = Partial<Record<ContestantName, Contestant>>;

function secondsSince(start: number): string {
  return `${Math.round((performance.now() - start) / 1000)} s`;
}

function assertRunnable(plan: Planned[]): void {
  if (process.platform !== 'linux') throw new Error('This benchmark reads /proc, so it needs Linux.');
  if (plan.length === 0) throw new Error('None of those contestants takes part in those scenarios.');
  const files = Math.max(...plan.map(({ sockets }) => sockets)) + SPARE_FILES;
  if (openFileLimit() >= files) return;
  throw new Error(
    `This run opens ${files} files, and the limit is ${openFileLimit()}: raise \`ulimit -n\`, or give fewer --tables.`,
  );
}

async function prepareContestants(plan: Planned[], { keep }: Options, deals: Deals): Promise<Contestants> {
  const trialsOf = (...names: ContestantName[]): Planned[] =>
    plan.filter(({ contestant }) => names.includes(contestant));
  if (trialsOf('colyseus', 'colyseus-default', 'boardgame').length > 0) installPeers();
  const peers = { floor, colyseus, 'colyseus-default': colyseusDefault, boardgame };
  const slotsOf = (...names: ContestantName[]): number =>
    Math.max(0, ...trialsOf(...names).map(({ slots }) => slots));

  const today = async (slots: number): Promise<Contestants> => {
    const stores = new Stores(keep);
    const lobbies = await fillLobbies(COMMAND, stores, deals, slots);
    return {
      compact: service(COMMAND, stores, lobbies, compactProtocol),
      rottesmell: service(COMMAND, stores, lobbies),
    };
  };
  const released = async (slots: number): Promise<Contestants> => {
    const [command, stores] = [await releasedCommand(), new Stores(keep && resolve(keep, 'release'))];
    return { release: service(command, stores, await fillLobbies(command, stores, deals, slots)) };
  };
  const start = performance.now();
  console.error('Filling lobbies...');
  const [todaySlots, releaseSlots] = [slotsOf('compact', 'rottesmell'), slotsOf('release')];
  const builds = await Promise.all([
    todaySlots > 0 ? today(todaySlots) : {},
    releaseSlots > 0 ? released(releaseSlots) : {},
  ]);
  console.error(`Filled in ${secondsSince(start)}.`);
  return { ...peers, ...builds[0], ...builds[1] };
}

async function runTrial(
  planned: Planned,
  contestant: Contestant,
  deals: Deals,
  options: Options,
): Promise<Record<string, Figures>> {
  const { name, scenario, tables, repeat, seconds } = planned;
  const deployment = await contestant(scenario.nodes ?? 1);
  const profiled = options.profile && OURS.includes(planned.contestant) ? deployment.nodes[0] : undefined;
  const profiles: string[] = [];
  const trial = new Trial(deployment, deals, async (work) => {
    // Starting the profiler stalls the server, which then has a queue to clear.
    await profiled?.startProfile().then(() => sleep(300));
    const figures = await work();
    const file = resolve(
      options.out,
      `../${name}-${planned.contestant}-${tables}-${repeat + 1}-${profiles.length + 1}.cpuprofile`,
    );
    await profiled?.stopProfile(file).then(() => profiles.push(file));
    return figures;
  });
  const timeout = setTimeout(() => trial.fail('It took too long.'), TRIAL_TIMEOUT_MS);
  try {
    return await Promise.race([
      trial.failed,
      trial.warmUp().then(() => scenario.run(trial, tables, seconds)),
    ]);
  } catch (error) {
    const said = deployment.nodes.map((node) => node.recentOutput).join('');
    throw new Error(`${(error as Error).message}\nThe server's last output:\n${said}`, { cause: error });
  } finally {
    clearTimeout(timeout);
    await trial.end();
    // A scenario that compares two measurements ends with one of each.
    for (const file of profiles.slice(-2)) console.log(`\n${summaryOf(file)}\n`);
  }
}

/** Runs every trial. One that fails is noted, and the rest go on. `save` gets the result so far after each. */
export async function runAll(
  options: Options,
  save: (result: Result) => void,
  interrupted: AbortSignal,
): Promise<Result> {
  const plan = planOf(options);
  assertRunnable(plan);
  const result = newResult(options);
  const began = performance.now();
  const longest = Math.max(...plan.map(({ seconds }) => seconds));
  const deals = new Deals(Math.max(WARM_UP.cards, PLAYS_A_SECOND * (2 * longest + 60)));
  const contestants = await prepareContestants(plan, options, deals);

  for (const [index, planned] of plan.entries()) {
    interrupted.throwIfAborted();
    const { contestant, tables } = planned;
    const title = `${planned.name}, ${tables} tables, ${contestant}`;
    const start = performance.now();
    try {
      const rows = await runTrial(planned, contestants[contestant] as Contestant, deals, options);
      for (const [name, figures] of Object.entries(rows))
        record(result, { name, tables, contestant }, figures);
      const brief = Object.values(rows).map(({ matchMs, cpuUs, p50Ms }) =>
        matchMs ? `${rounded(matchMs)} ms` : `${rounded(cpuUs)} µs, p50 ${rounded(p50Ms)} ms`,
      );
      console.error(
        `${index + 1}/${plan.length} ${title}: ${brief.join('; ')} (took ${secondsSince(start)})`,
      );
    } catch (error) {
      interrupted.throwIfAborted();
      const { message } = error as Error;
      result.failures.push(`${title}: ${message.split('\n')[0]}`);
      console.error(`${index + 1}/${plan.length} ${title} FAILED: ${message}`);
    }
    save(result);
  }
  console.error(`Done in ${secondsSince(began)}.\n`);
  return result;
}
