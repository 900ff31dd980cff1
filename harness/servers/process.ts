import { type ChildProcess, type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { V8_FLAGS } from '../../src/cli/launcher';
import { packageFile } from '../../src/infra/package-files';

export const COMMAND = packageFile('dist/cli/main.js');

export interface LaunchOptions {
  args?: string[];
  /** What runs the command, such as `['taskset', '-c', '0', 'node']`. */
  runner?: string[];
  /** Further flags for Node. They override the runner's, and the server's own. */
  nodeFlags?: string[];
  /** Another program than today's build, such as an earlier release's `main.js`. */
  command?: string;
  /** Opens an IPC channel. The process then ends when this one does, even if this one is killed. */
  ipc?: boolean;
  /** All that it prints is appended to this file too. */
  logFile?: string;
}

const SETTINGS =
  /^(?:PORT|HOST|PUBLIC_URL|DATA_DIR|DATABASE_URL|REDIS_\w+|RATE_LIMITS|LOAD_SHEDDING|LOG_\w+|WEBHOOK_\w+|TRUST_PROXY|PROXY_RTT_HEADER|SLAP_CAP_MS|RETAIN_MATCHES|V8_FLAGS)$/;
const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** The V8 flags that the server sets for itself, for a program that it is compared with. */
export function startFlags(): string[] {
  return [...V8_FLAGS];
}

/** Runs the built `rottesmell` command as `npm start` would, with no settings but these. */
export function launch(settings: Record<string, string>, options: LaunchOptions = {}) {
  const { args = [], nodeFlags = [], command = COMMAND, ipc = false, logFile } = options;
  const runner = options.runner ?? [process.execPath];
  const preload = ipc ? ['--require', packageFile('harness/servers/exit-with-parent.js')] : [];
  const inherited = Object.entries(process.env).filter(([name]) => !SETTINGS.test(name));
  const [program = '', ...rest] = [...runner, ...nodeFlags, ...preload, command, ...args];
  const child = spawn(program, rest, {
    env: { ...Object.fromEntries(inherited), ...settings },
    stdio: ['ignore', 'pipe', 'pipe', ipc ? 'ipc' : 'ignore'],
  }) as ChildProcessByStdio<null, Readable, Readable>;
  running.add(child);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk: Buffer) => {
      // Only the last megabyte, as a long run logs without end.
      output[stream] = (output[stream] + chunk.toString()).slice(-1_000_000);
      if (logFile) appendFileSync(logFile, chunk);
    });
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
