import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isRoot } from './account';
import { EmbeddedError } from './errors';

// Root's folders lie outside its home, which the servers' user cannot enter.

export function defaultDataDir(): string {
  return isRoot ? '/var/lib/rottesmell' : userFolder('XDG_DATA_HOME', '.local/share');
}

export function defaultCacheDir(): string {
  return isRoot ? '/var/cache/rottesmell' : userFolder('XDG_CACHE_HOME', '.cache');
}

export function userFolder(variable: string, fallback: string): string {
  const base = process.env[variable] ?? '';
  return join(base === '' ? join(homedir(), fallback) : base, 'rottesmell');
}

/** Makes a folder and its missing parents with this mode, whatever the umask. Existing ones keep theirs. */
export function makeFolder(folder: string, mode = 0o755): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder));
  try {
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, mode);
  } catch (error) {
    throw new EmbeddedError(`Cannot create the folder ${folder} (${(error as NodeJS.ErrnoException).code}).`);
  }
}
