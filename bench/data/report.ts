/** Prints figures against their targets, and remembers the misses. */
export class Report {
  misses = 0;

  section(title: string): void {
    console.log(`\n${title}`);
  }

  note(name: string, figure: string): void {
    console.log(`        ${name.padEnd(38)} ${figure}`);
  }

  check(name: string, figure: string, target: string, met: boolean): void {
    if (!met) this.misses += 1;
    console.log(`  ${met ? 'ok  ' : 'MISS'}  ${name.padEnd(38)} ${figure.padEnd(34)} target: ${target}`);
  }
}
