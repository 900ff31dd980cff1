import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, isRunning, pidOf } from './process-id';

export type Lock = { release: () => void } | { heldBy: number };

/**
 * Locks a folder against other processes, until released or until this process ends in any way.
 * Each contender leaves a claim and then looks for others, so two can both step back but never both win.
 */
export async function lockFolder(folder: string, patienceMs: number): Promise<Lock> {
  const claims = join(folder, 'lock');
  const mine = `${identify(process.pid)}.${randomUUID()}`;
  const release = (): void => {
    rmSync(join(claims, mine), { force: true });
  };
  const deadline = Date.now() + patienceMs;
  mkdirSync(claims, { recursive: true });
  for (;;) {
    writeFileSync(join(claims, mine), '');
    const rival = liveClaims(claims).find((claim) => claim !== mine);
    if (rival === undefined) return { release };
    release();
    if (Date.now() >= deadline) return { heldBy: pidOf(rival) };
    await sleep(20 + Math.random() * 100);
  }
}

function liveClaims(claims: string): string[] {
  const live: string[] = [];
  for (const claim of readdirSync(claims)) {
    if (isRunning(claim.split('.')[0] ?? '')) live.push(claim);
    else rmSync(join(claims, claim), { force: true });
  }
  return live;
}
