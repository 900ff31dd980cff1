/** A figure, and whether it meets its bar. `met` is undefined for one that has no bar. */
export type Check = [text: string, met?: boolean];

/** Gives how many bars were missed. */
export function printChecks(checks: readonly Check[]): number {
  for (const [text, met] of checks) {
    console.log(`  ${(met === undefined ? '' : met ? 'met' : 'MISSED').padEnd(7)}${text}`);
  }
  return checks.filter(([, met]) => met === false).length;
}

/** The names that `--only` picks, or all of them. */
export function chosen<Name extends string>(names: readonly Name[], only: string | undefined): Name[] {
  const wanted = only?.split(',').map((name) => name.trim().toLowerCase()) ?? names;
  const found = names.filter((name) => wanted.includes(name));
  if (found.length !== wanted.length) throw new Error(`--only takes ${names.join(', ')}, not "${only}"`);
  return found;
}

/** Runs `main`, which gives how many bars were missed. However it ends, `cleanUp` runs and the process exits. */
export function runBenchmark(
  main: () => Promise<number>,
  cleanUp: () => Promise<unknown>,
  limitMs: number,
): void {
  const exit = (code: number): void => void cleanUp().finally(() => process.exit(code));
  const fail = ({ message }: Error): void => {
    console.error(message);
    exit(2);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => exit(130));
  setTimeout(() => fail(new Error(`The runs did not end in ${limitMs / 1000} s`)), limitMs);
  main().then((missed) => {
    console.log(missed > 0 ? `\n${missed} bars were missed.` : '\nEvery bar was met.');
    exit(missed > 0 ? 1 : 0);
  }, fail);
}
