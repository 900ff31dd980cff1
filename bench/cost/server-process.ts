import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOOPBACK, tryPort } from '../../src/embedded/ports';

const START_TIMEOUT_MS = 90_000;
const HOLD_MS = 300;

/** A contestant's Node process, with the probe preloaded. */
export class ServerProcess {
  private output = '';
  private readonly exited: Promise<unknown>;

  private constructor(
    private readonly child: ChildProcess,
    readonly port: number,
  ) {
    this.exited = once(child, 'exit');
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk: Buffer) => (this.output = (this.output + chunk.toString()).slice(-2_000)));
    }
  }

  /** Resolves once it listens. Of this process's environment it gets only PATH. */
  static async start(file: string, env: Record<string, string> = {}): Promise<ServerProcess> {
    const port = await tryPort();
    const child = fork(file, {
      execArgv: ['--expose-gc', '--require', join(__dirname, 'servers/probe.js')],
      env: { PATH: process.env.PATH, NODE_ENV: 'production', HOST: LOOPBACK, PORT: String(port), ...env },
      silent: true,
    });
    const server = new ServerProcess(child, port);
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await server.listens())) {
      if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
        await server.stop();
        throw new Error(`${file} did not start:\n${server.output}`);
      }
      await sleep(50);
    }
    return server;
  }

  get pid(): number {
    return this.child.pid ?? NaN;
  }

  /** The end of what it has printed. */
  get lastWords(): string {
    return this.output;
  }

  async collectGarbage(): Promise<void> {
    await this.ask('collect');
  }

  /** Frees all that it can, and gives the bytes of heap and buffers that are left. */
  async shrink(): Promise<number> {
    return Number(await this.ask('shrink'));
  }

  async startProfile(): Promise<void> {
    await this.ask('startProfile');
  }

  async stopProfile(file: string): Promise<void> {
    await this.ask('stopProfile', file);
  }

  /** No trial's data is wanted afterwards, so there is no handing over. */
  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }

  private async ask(question: string, argument?: string): Promise<unknown> {
    this.child.send({ question, argument });
    const died = this.exited.then(() => Promise.reject(new Error('The server has ended.')));
    const [reply] = (await Promise.race([once(this.child, 'message'), died])) as [{ answer: unknown }];
    return reply.answer;
  }

  /** Our service tries its port before it starts, and hangs up on whoever connects just then. */
  private async listens(): Promise<boolean> {
    const socket = connect(this.port, LOOPBACK).resume();
    const turnedAway = once(socket, 'close').catch(() => undefined);
    const kept = await Promise.race([turnedAway.then(() => false), sleep(HOLD_MS, true)]);
    socket.destroy();
    return kept;
  }
}
