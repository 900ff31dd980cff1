import { type Finding, type Load, type Scale, seconds } from './loads';
import type { RaceCount } from './racers';
import { LEAST_RACES, type RowResult } from './row';
import { mergeTallies } from './tally';

const LEAST_SHARE = 0.99;
/** One table has a fortieth of the races. */
const LEAST_RACES_AT_ONE_TABLE = 10;
const REFUSAL_MS = 1_000;
const MOST_RSS_MB = 1_024;

export interface Check extends Finding {
  name: string;
  /** A shorter text, for the table. */
  cell?: string;
}

function listOf(counts: Record<string, number>): string {
  const items = Object.entries(counts).map(([name, count]) => `${name} (${count})`);
  return items.sort().join('; ') || 'none';
}

function survivalChecks({ crowd, fault, ended, takeovers, peak }: RowResult): Check[] {
  const evidence = [fault, crowd.applied].filter((finding) => finding !== undefined);
  const answers = !Number.isNaN(takeovers);
  const [heap, rss] = [peak.heapMb.toFixed(0), peak.rssMb.toFixed(0)];
  return [
    {
      name: 'applied',
      text: evidence.map(({ text }) => text).join('; '),
      met: evidence.length > 0 && evidence.every(({ met }) => met),
    },
    {
      name: 'node',
      text: ended ? `ended with ${ended}` : answers ? 'alive' : 'does not answer after the load',
      met: !ended && answers,
    },
    {
      name: 'memory',
      text: `peak heap ${heap} MB, peak RSS ${rss} MB`,
      cell: `${heap} / ${rss}`,
      met: peak.rssMb > 0 && peak.rssMb <= MOST_RSS_MB,
    },
  ];
}

function raceCheck(name: string, { counted, wonByFaster }: RaceCount, least: number): Check {
  const share = wonByFaster / counted;
  // Rounded down, so that a miss never reads as 99.0%.
  const cell = counted > 0 ? `${(Math.floor(1000 * share) / 10).toFixed(1)}% of ${counted}` : 'no races';
  const text = `the faster hand won ${wonByFaster}: ${cell}${counted < least ? `, of the ${least} needed` : ''}`;
  return { name, text, cell, met: counted >= least && share >= LEAST_SHARE };
}

function matchChecks(load: Load, { leasesLost, takeovers, racers, crowd }: RowResult): Check[] {
  const autoPlays = racers.tally.autoPlays + crowd.tally.autoPlays;
  const kept = leasesLost === 0 && takeovers === 0;
  return [
    {
      name: 'lease',
      text: `lost ${leasesLost} times, ${takeovers} matches resumed`,
      cell: kept ? 'kept' : 'lost',
      met: kept,
    },
    {
      name: 'cards laid',
      text: `${racers.tally.autoPlays} for the racers, ${crowd.tally.autoPlays} for the crowd`,
      cell: String(autoPlays),
      met: autoPlays === 0,
    },
    raceCheck('races', racers.all, LEAST_RACES),
    ...(load.followsFirstTable
      ? [raceCheck('polled table', racers.firstTable, LEAST_RACES_AT_ONE_TABLE)]
      : []),
    ...racers.examples.map((text) => ({ name: 'a lost race', text })),
  ];
}

function clientChecks({ racers, crowd, sdk, sdkRefusals }: RowResult): Check[] {
  const tally = mergeTallies(racers.tally, crowd.tally);
  const { refusals, slowestRefusalMs, slowestRefusal, refusalsWithoutRetryAfter, failures } = tally;
  const slowest = `${slowestRefusalMs.toFixed(0)} ms`;
  const ways = Object.entries(sdk).map(
    ([way, outcome]) => `${way}: ${typeof outcome === 'number' ? `dealt in ${seconds(outcome)}` : outcome}`,
  );
  const times = Object.values(sdk).filter((outcome) => typeof outcome === 'number');
  const gotThrough = times.length === ways.length;
  return [
    {
      name: 'refusals',
      text:
        refusals === 0
          ? 'none'
          : `${refusals}, ${refusalsWithoutRetryAfter} without retryAfterMs, the slowest in ${slowest} (${slowestRefusal})`,
      cell: refusals === 0 ? 'none' : `${refusals}, within ${slowest}`,
      met: slowestRefusalMs <= REFUSAL_MS && refusalsWithoutRetryAfter === 0,
    },
    { name: 'failures', text: listOf(failures), met: Object.keys(failures).length === 0 },
    {
      name: 'SDK',
      text: `${ways.join('; ')}; it was refused ${sdkRefusals} times`,
      cell: gotThrough ? seconds(Math.max(...times)) : 'not dealt',
      met: gotThrough,
    },
    ...(crowd.outcome ? [{ name: 'crowd', ...crowd.outcome }] : []),
  ];
}

function healthCheck({ failingStore }: Load, { health }: RowResult): Check {
  const check = { name: 'health', text: listOf(health) };
  if (!failingStore) return check;
  const answers = Object.keys(health);
  const named = answers.some(
    (answer) => answer.startsWith('/health/ready 503') && answer.includes(failingStore),
  );
  const playable = answers.filter((answer) => answer.startsWith('/health/playable'));
  return { ...check, met: named && playable.join() === '/health/playable 200' };
}

function figures({ setUpMs, cpuMs, loadMs, racers, racesDuringLoad, crowd, warnings }: RowResult): Check[] {
  return [
    {
      name: 'CPU',
      text: `${seconds(cpuMs)} in ${seconds(loadMs)}`,
      cell: `${((100 * cpuMs) / loadMs).toFixed(0)}%`,
    },
    { name: 'warnings', text: listOf(warnings) },
    {
      name: 'racers',
      text: `${racesDuringLoad} races settled during the load, ${racers.notCounted} were too close to count; median gap ${racers.medianGapMs.toFixed(1)} ms`,
    },
    {
      name: 'own delay',
      text: `at most ${racers.ownDelayMs.toFixed(0)} ms in the racers, ${crowd.ownDelayMs.toFixed(0)} ms in the crowd`,
    },
    { name: 'set-up', text: seconds(setUpMs) },
  ];
}

/** At ten times the load only survival is a bar, and the rest is reported. */
export function checksOf(load: Load, scale: Scale, result: RowResult): Check[] {
  const service = [...matchChecks(load, result), ...clientChecks(result), healthCheck(load, result)];
  return [
    ...survivalChecks(result),
    ...service.map((check) => (scale === 1 ? check : { ...check, met: undefined })),
    ...figures(result),
  ];
}
