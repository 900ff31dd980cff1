// The process that makes a load's requests. It runs at low priority, below the stores and the racing tables.
import { setPriority } from 'node:os';
import { serve } from './child';
import { type Crowd, type CrowdFindings, loadNamed, type Target } from './loads';
import { longestOwnDelayMs, resetTally, type Tally, tally } from './tally';

export interface CrowdReport extends CrowdFindings {
  ownDelayMs: number;
  tally: Tally;
}

let crowd: Crowd;

const methods = {
  async prepare({ name, target }: { name: string; target: Target }): Promise<void> {
    setPriority(15);
    crowd = await loadNamed(name).prepare(target);
  },

  run(): Promise<void> {
    resetTally();
    return crowd.run();
  },

  async report(): Promise<CrowdReport> {
    return { ...(await crowd.findings()), ownDelayMs: longestOwnDelayMs(), tally };
  },
};

export type CrowdProcess = typeof methods;

serve(methods);
