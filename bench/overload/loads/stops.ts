import { setTimeout as sleep } from 'node:timers/promises';
import { type Load, LOAD_MS } from './load';

const STOP_MS = 120;
const STOP_EVERY_MS = 250;
/** The last stop or two may not have been reported yet. */
const LEAST_SHARE = 0.75;

export const stops: Load = {
  name: 'stops',
  describe: (scale) => `the node is stopped for ${STOP_MS * scale} ms in every ${STOP_EVERY_MS * scale}`,
  prepare: () => ({ run: () => sleep(LOAD_MS), findings: () => ({}) }),
  startFault({ server, scale, defer }) {
    const { child } = server.service;
    const before = server.usage.stalls;
    const stop = (): void => {
      child.kill('SIGSTOP');
      setTimeout(() => child.kill('SIGCONT'), STOP_MS * scale);
    };
    stop();
    const timer = setInterval(stop, STOP_EVERY_MS * scale);
    // The stops go on for as long as the row, so that every race and the SDK meet them.
    defer(() => clearInterval(timer));
    return () => {
      const stalls = server.usage.stalls - before;
      const met = stalls >= (LEAST_SHARE * LOAD_MS) / (STOP_EVERY_MS * scale);
      return { text: `its event loop stood still ${stalls} times`, met };
    };
  },
};
