import { spawnSync } from 'node:child_process';
import { chownSync } from 'node:fs';

const NOBODY = 65534;

export const isRoot = process.getuid?.() === 0;

/** Spawn options that pick the servers' user. PostgreSQL refuses to run as root, so root's run as nobody. */
export const serverAccount: { uid?: number; gid?: number } = isRoot ? { uid: NOBODY, gid: NOBODY } : {};

export function giveToServer(path: string): void {
  if (isRoot) chownSync(path, NOBODY, NOBODY);
}

export function serverCanEnter(folder: string): boolean {
  if (!isRoot) return true;
  return spawnSync('/bin/sh', ['-c', 'cd "$0"', folder], { ...serverAccount, cwd: '/' }).status === 0;
}
