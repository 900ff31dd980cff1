import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { giveToServer, serverCanEnter } from './account';
import { EmbeddedError } from './errors';
import { makeFolder } from './folders';

/** The latest run of a server: who started it, its own process, and where it listened. */
export interface Run {
  owner: string;
  server: string;
  port: number;
}

/** One server's part of the data folder. */
export class Home {
  readonly folder: string;
  readonly data: string;
  readonly logFile: string;
  readonly passwordFile: string;

  constructor(
    private readonly dataDir: string,
    name: string,
  ) {
    this.folder = resolve(dataDir, name);
    this.data = join(this.folder, 'data');
    this.logFile = resolve(dataDir, `${name}.log`);
    this.passwordFile = join(this.folder, 'password');
  }

  create(): void {
    makeFolder(this.folder);
    if (!serverCanEnter(this.folder)) {
      throw new EmbeddedError(
        `DATA_DIR ${this.dataDir} is closed to the user nobody, who runs root's embedded servers: ` +
          'allow it and its parents with `chmod o+x`, or choose another folder.',
      );
    }
  }

  /** Made at first use. */
  password(): string {
    if (!existsSync(this.passwordFile)) this.write('password', randomBytes(24).toString('hex'));
    return readFileSync(this.passwordFile, 'utf8').trim();
  }

  lastRun(): Run | null {
    try {
      return JSON.parse(readFileSync(join(this.folder, 'run.json'), 'utf8')) as Run;
    } catch {
      return null;
    }
  }

  recordRun(run: Run): void {
    this.write('run.json', JSON.stringify(run));
  }

  /** Writes a file whole or not at all, for the server's eyes only, and gives its path. */
  write(name: string, content: string): string {
    const path = join(this.folder, name);
    writeFileSync(`${path}.new`, content, { mode: 0o600, flush: true });
    giveToServer(`${path}.new`);
    renameSync(`${path}.new`, path);
    return path;
  }
}
