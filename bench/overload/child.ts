import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';

type Methods = Record<string, (argument: never) => unknown>;

interface Call {
  id: number;
  method: string;
  argument: never;
}

interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}

/** Answers the parent's calls, and ends this process when the parent ends. */
export function serve(methods: Methods): void {
  process.on('disconnect', () => process.exit());
  process.on('message', ({ id, method, argument }: Call) => {
    Promise.resolve()
      .then(() => methods[method]?.(argument))
      .then(
        (result) => process.send?.({ id, result }),
        (error: Error) => process.send?.({ id, error: error.stack }),
      );
  });
}

/** A process that runs a file which calls `serve`. */
export class Child<Served extends Methods> {
  private readonly process: ChildProcess;
  private readonly exited: Promise<unknown>;
  private lastId = 0;

  constructor(private readonly file: string) {
    this.process = fork(file, { execArgv: ['--require', '@swc-node/register'], serialization: 'advanced' });
    this.exited = once(this.process, 'exit');
  }

  call<Name extends keyof Served & string>(
    method: Name,
    ...[argument]: Parameters<Served[Name]>
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const onReply = (reply: Reply): void => {
        if (reply.id !== id) return;
        this.process.off('message', onReply);
        if (reply.error) reject(new Error(reply.error));
        else resolve(reply.result as Awaited<ReturnType<Served[Name]>>);
      };
      this.process.on('message', onReply).send({ id, method, argument }, () => undefined);
      void this.exited.then(() => reject(new Error(`${this.file} ended during ${method}`)));
    });
  }

  async stop(): Promise<void> {
    this.process.kill('SIGKILL');
    await this.exited;
  }
}
