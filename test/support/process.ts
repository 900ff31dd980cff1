import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packageFile } from '../../src/common/package-files';

export const COMMAND = packageFile('dist/cli/main.js');

export interface LaunchOptions {
  args?: string[];
  /** What runs the command, such as `['taskset', '-c', '0', 'node']`. */
  runner?: string[];
  /** Another build's `main.js`. */
  command?: string;
}

const SETTINGS =
  /^(?:PORT|HOST|DATA_DIR|DATABASE_URL|REDIS_\w+|RATE_LIMITS|LOG_\w+|TRUST_PROXY|SLAP_CAP_MS)$/;
const running = new Set<ReturnType<typeof spawn>>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Runs the built `rottesmell` command, with no settings but these. */
export function launch(
  settings: Record<string, string>,
  { args = [], runner = [process.execPath], command = COMMAND }: LaunchOptions = {},
) {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTINGS.test(name));
  const [program = '', ...rest] = [...runner, command, ...args];
  const child = spawn(program, rest, {
    env: { ...Object.fromEntries(inherited), ...settings },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  running.add(child);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    // Only the last megabyte, as a long run logs without end.
    child[stream].on(
      'data',
      (chunk: Buffer) => (output[stream] = (output[stream] + chunk.toString()).slice(-1_000_000)),
    );
  }
  const exited = once(child, 'close').then(([code, signal]) => {
    running.delete(child);
    return (code ?? signal) as number | string;
  });
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    child.kill('SIGCONT');
    return exited;
  };
  return { child, pid: child.pid ?? 0, output, exited, stop };
}

export type ServiceProcess = ReturnType<typeof launch> & { url: string };

/** The service as a process of its own, on a free port unless `PORT` says otherwise, once it serves. */
export async function startProcess(
  settings: Record<string, string>,
  options?: LaunchOptions,
): Promise<ServiceProcess> {
  const service = launch({ PORT: '0', RATE_LIMITS: 'off', ...settings }, options);
  const url = await new Promise<string>((resolve, reject) => {
    const look = () => {
      const found = /serving at (http:\/\/[^\s"]+)["\n]/.exec(service.output.stdout)?.[1];
      if (!found) return;
      service.child.stdout.off('data', look);
      resolve(found);
    };
    service.child.stdout.on('data', look);
    void service.exited.then((how) =>
      reject(new Error(`The service ended (${how}): ${service.output.stderr}`)),
    );
  });
  return { ...service, url };
}

/** The settings that point a process at these stores. */
export function settingsFor(stores: { databaseUrl: string; redisUrl: string; redisPrefix?: string }) {
  return {
    DATABASE_URL: stores.databaseUrl,
    REDIS_URL: stores.redisUrl,
    REDIS_PREFIX: stores.redisPrefix ?? '',
  };
}
