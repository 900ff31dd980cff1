import { spawn, type SpawnOptions } from 'node:child_process';
import { basename } from 'node:path';
import { EmbeddedError, lastLine } from './errors';

/** Runs a program to its end and gives what it printed. A failure carries the program's last words. */
export function run(command: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd: '/', stdio: ['ignore', 'pipe', 'pipe'], ...options });
    let output = '';
    let errors = '';
    child.stdout?.on('data', (chunk: Buffer) => (output += chunk.toString()));
    child.stderr?.on('data', (chunk: Buffer) => (errors += chunk.toString()));
    child.on('error', (error) => {
      reject(new EmbeddedError(`${basename(command)} did not finish: ${error.message}`));
    });
    child.on('close', (code, signal) => {
      if (code === 0) resolve(output);
      else reject(new EmbeddedError(`${basename(command)} failed (${code ?? signal}): ${lastLine(errors)}`));
    });
  });
}
