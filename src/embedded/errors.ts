/** Why an embedded server cannot start, in one line written for the person who started it. */
export class EmbeddedError extends Error {
  override readonly name = 'EmbeddedError';
}

/** The last line of a program's output, which is where most programs say what went wrong. */
export function lastLine(output: string): string {
  return output.trim().split('\n').at(-1)?.trim() ?? '';
}
