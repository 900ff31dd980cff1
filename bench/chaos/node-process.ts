import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, spawnTied } from '../../src/embedded/child';

const MAIN = join(__dirname, '../../dist/cli/main.js');

export interface Launch {
  name: string;
  port: number;
  env: Record<string, string>;
  logFile: string;
  /** A script to load before the server. */
  preload: string | undefined;
  onCrash(what: string): void;
}

/** One server process that keeps its port across restarts. It dies with this process, however that ends. */
export class NodeProcess {
  readonly url: string;
  private child: Child | null = null;

  constructor(readonly launch: Launch) {
    this.url = `http://127.0.0.1:${launch.port}`;
  }

  /** Tries until it is ready: a node does not start while a store is down. */
  async start(): Promise<void> {
    const { name, port, env, logFile, preload } = this.launch;
    const program = { path: process.execPath, env: { ...env, PORT: String(port) } };
    const args = [...(preload ? ['--require', preload] : []), MAIN];
    for (let tries = 0; tries < 5; tries++) {
      const child = await spawnTied(program, args, 'SIGKILL', logFile, {});
      this.child = child;
      while (!child.hasExited() && !(await this.isReady())) await sleep(100);
      if (this.child !== child) return;
      if (child.hasExited()) continue;
      void child.exited.then((how) => this.child === child && this.launch.onCrash(`${name} ended: ${how}`));
      return;
    }
    throw new Error(`${name} does not start: see ${logFile}`);
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.child?.signal(signal);
  }

  /** Resolves to the exit code or signal. */
  async end(signal: 'SIGKILL' | 'SIGTERM'): Promise<string> {
    const { child } = this;
    this.child = null;
    child?.signal(signal);
    return (await child?.exited) ?? 'not running';
  }

  private async isReady(): Promise<boolean> {
    try {
      const answer = await fetch(`${this.url}/health/ready`, { signal: AbortSignal.timeout(2_000) });
      await answer.arrayBuffer();
      return answer.ok;
    } catch {
      return false;
    }
  }
}
