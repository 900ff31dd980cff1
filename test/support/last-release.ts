import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

const REPOSITORY = join(__dirname, '../..');

export const LAST_RELEASE = { version: '0.1.0', commit: '2fae69a7836c72707add2ac083de28c1a6bf6576' };

function assertGitHas({ version, commit }: typeof LAST_RELEASE): void {
  const { status, error } = spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: REPOSITORY });
  if (status === 0) return;
  const cause = error
    ? `git did not run (${error.message})`
    : 'git does not have it here. Use a full clone, or run `git fetch --unshallow`';
  throw new Error(`Release ${version} is built from commit ${commit}, but ${cause}.`);
}

/**
 * The folder of a release, built from git's history with its own dependencies and set-up script.
 * The first call takes a minute or two. Later ones find the build in the system's temporary folder.
 */
export function buildRelease(release = LAST_RELEASE): string {
  const folder = join(tmpdir(), `rottesmell-release-${release.commit.slice(0, 12)}-${userInfo().uid}`);
  if (existsSync(folder)) return folder;
  assertGitHas(release);
  process.stderr.write(`Building release ${release.version} in ${folder} (first run only)...\n`);
  // The folder gets its name last, so a build that was cut short is never taken for a finished one.
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    const input = execFileSync('git', ['archive', release.commit], { cwd: REPOSITORY, maxBuffer: Infinity });
    execFileSync('tar', ['-x', '-f', '-'], { cwd: draft, input });
    execFileSync(process.execPath, ['scripts/setup.js', 'build'], { cwd: draft, stdio: 'inherit' });
    // Another process may have finished the same build meanwhile.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The last release's `rottesmell` command, for `launch` and `startProcess`. */
export function releasedCommand(): string {
  return join(buildRelease(), 'dist/cli/main.js');
}
