import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { serverAccount } from './account';
import type { Program } from './programs';

/**
 * The shell becomes the server, leaving behind a watcher on a pipe from this process. The pipe closes however
 * this process ends, and the watcher then stops the server. A line on the pipe dismisses the watcher.
 * It is forked twice because PostgreSQL takes the death of any child of its own for a crash.
 */
const WRAPPER = `
signal=$1; shift
( (read -r dismissed <&3 || { kill -s "$signal" $$; kill -s CONT $$; }) >/dev/null 2>&1 & )
exec "$@" 3<&-
`;

export interface Child {
  pid: number;
  /** Resolves with the exit code or the signal. */
  exited: Promise<string>;
  hasExited: () => boolean;
  signal: (signal: NodeJS.Signals) => void;
}

export async function spawnTied(
  program: Program,
  args: string[],
  stopSignal: NodeJS.Signals,
  logFile: string,
  account: typeof serverAccount = serverAccount,
): Promise<Child> {
  const log = openSync(logFile, 'a', 0o600);
  const child = spawn(
    '/bin/sh',
    ['-c', WRAPPER, 'sh', stopSignal.slice('SIG'.length), program.path, ...args],
    {
      ...account,
      cwd: '/',
      env: program.env,
      stdio: ['ignore', log, log, 'pipe'],
      // Out of the terminal's reach: on Ctrl-C the service must finish with its stores before they stop.
      detached: true,
    },
  );
  closeSync(log);
  const exited = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) => {
      const pipe = child.stdio[3] as Writable;
      pipe.on('error', () => undefined).end('\n');
      resolve(signal ?? `exit code ${code}`);
    });
  });
  await once(child, 'spawn');
  return {
    pid: child.pid ?? Number.NaN,
    exited,
    hasExited: () => child.exitCode !== null || child.signalCode !== null,
    signal: (signal) => child.kill(signal),
  };
}
