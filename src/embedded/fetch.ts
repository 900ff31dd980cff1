import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { EmbeddedError } from './errors';
import { run } from './run';

/** Given as a signal: spawn's own `timeout` holds the process for all of it when the program is missing. */
export const FETCH_TIMEOUT_MS = 600_000;

/** Unpacks the system's own package, and whatever it needs that is missing, into `target`. Installs nothing. */
export async function fetchWithApt(name: string, target: string): Promise<void> {
  const work = join(target, 'apt-work');
  const debs = join(work, 'debs');
  for (const folder of ['lists/partial', 'cache/archives/partial', 'debs']) {
    mkdirSync(join(work, folder), { recursive: true });
  }
  const settings = [`Dir::State::Lists=${work}/lists`, `Dir::Cache=${work}/cache`, 'Debug::NoLocking=1'];
  const apt = (tool: string, ...args: string[]): Promise<string> =>
    run(tool, [...settings.flatMap((setting) => ['-o', setting]), ...args], {
      cwd: debs,
      env: { ...process.env, LC_ALL: 'C' },
      signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
    });

  // One unreachable source fails the update, though the others may have all that is needed.
  const updateFailure = await apt('apt-get', 'update').then(
    () => null,
    (error: unknown) => error as Error,
  );
  try {
    // The package asked for only points at the one that holds the program, such as postgresql-15.
    const depends = await apt('apt-cache', 'depends', name);
    const holders = captures(depends, /Depends: (postgresql-\d+|redis-tools)$/gm);
    const plan = await apt('apt-get', '-s', '--no-install-recommends', 'install', name);
    const wanted = new Set([name, ...holders, ...captures(plan, /^Inst (\S+)/gm)]);
    await apt('apt-get', 'download', ...wanted);
  } catch (error) {
    throw updateFailure ?? error;
  }
  const files = readdirSync(debs).filter((file) => file.endsWith('.deb'));
  if (files.length === 0) throw new EmbeddedError(`apt has no package ${name}`);
  for (const file of files) await run('dpkg-deb', ['-x', join(debs, file), target]);
  rmSync(work, { recursive: true });
}

export async function fetchWithMicromamba(name: string, target: string): Promise<void> {
  const packages = `${target}-packages`;
  const source = ['--override-channels', '--channel', 'conda-forge'];
  try {
    await run(
      'micromamba',
      ['create', '--yes', '--root-prefix', packages, '--prefix', target, ...source, name],
      {
        signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
      },
    );
  } finally {
    rmSync(packages, { recursive: true, force: true });
  }
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
}
