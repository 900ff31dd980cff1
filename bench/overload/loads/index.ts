import { botMatches } from './bot-matches';
import { guests } from './guests';
import type { Load } from './load';
import { longPolls } from './long-polls';
import { abandonedTables, stalledReaders } from './long-replay';
import { madeUpTokens } from './made-up-tokens';
import { reconnects } from './reconnects';
import { stops } from './stops';
import { fullRedis, hungPostgres } from './store-faults';

export {
  type Crowd,
  type CrowdFindings,
  type FaultContext,
  type Finding,
  type Load,
  LOAD_MS,
  type Scale,
  seconds,
  type Target,
} from './load';

export const LOADS: readonly Load[] = [
  stalledReaders,
  { ...longPolls(500), onlyAtScale: 1 },
  longPolls(3_000),
  guests,
  reconnects,
  botMatches,
  abandonedTables,
  madeUpTokens,
  fullRedis,
  hungPostgres,
  stops,
];

export function loadNamed(name: string): Load {
  const load = LOADS.find((one) => one.name === name);
  if (!load)
    throw new Error(`No load is named "${name}". There are: ${LOADS.map((one) => one.name).join(', ')}`);
  return load;
}
