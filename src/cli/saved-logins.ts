import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { serverKey } from '../client';
import { userFolder } from '../embedded';

/** A file for each server, so that a token is only ever sent to the server that gave it. */
function fileOf(serverUrl: string): string {
  const name = createHash('sha256').update(serverKey(serverUrl)).digest('hex').slice(0, 16);
  return join(userFolder('XDG_CONFIG_HOME', '.config'), `${name}.token`);
}

/** What `rottesmell login` saved for this server. */
export function savedToken(serverUrl: string): string | undefined {
  const file = fileOf(serverUrl);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() || undefined : undefined;
}

/** Gives the file's name. Only its owner can read it. */
export function saveToken(serverUrl: string, token: string): string {
  const file = fileOf(serverUrl);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, `${token}\n`, { mode: 0o600 });
  return file;
}

export function forgetToken(serverUrl: string): void {
  rmSync(fileOf(serverUrl), { force: true });
}
