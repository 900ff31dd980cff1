import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PEER_PACKAGES } from './result';

const BENCH = join(__dirname, '..');

function installedVersion(name: string): string | null {
  const file = join(BENCH, 'node_modules', name, 'package.json');
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as { version: string }).version : null;
}

/** Installs Colyseus and boardgame.io under bench/, unless they are there. */
export function installPeers(): void {
  // npm writes its own lock file last, so an install that was cut short lacks it.
  const finished = existsSync(join(BENCH, 'node_modules/.package-lock.json'));
  if (
    finished &&
    Object.entries(PEER_PACKAGES).every(([name, version]) => installedVersion(name) === version)
  )
    return;
  console.error('Installing Colyseus and boardgame.io under bench/...');
  const flags = ['--prefix', BENCH, '--ignore-scripts', '--no-audit', '--no-fund'];
  const { status, error, stderr } = spawnSync('npm', ['ci', ...flags], { cwd: BENCH, encoding: 'utf8' });
  if (status !== 0) throw new Error(`The install failed: ${error?.message ?? stderr}`);
}
