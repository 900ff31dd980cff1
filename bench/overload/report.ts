import type { Check } from './checks';
import type { Load, Scale } from './loads';

export interface Row {
  load: Load;
  scale: Scale;
  checks: Check[];
}

/** The table's columns, by the name of the check that fills each. */
const COLUMNS = {
  applied: 'Applied',
  crowd: 'The crowd',
  node: 'Node',
  memory: 'Heap / RSS, MB',
  CPU: 'CPU',
  lease: 'Lease',
  'cards laid': 'Cards laid',
  races: 'Faster hand won',
  refusals: 'Refusals',
  SDK: 'SDK dealt in',
};

export function printRow(checks: readonly Check[]): void {
  for (const { name, text, met } of checks) {
    const verdict = met === undefined ? '' : met ? 'met' : 'MISSED';
    console.log(`  ${verdict.padEnd(7)}${name.padEnd(14)}${text}`);
  }
}

function cellsOf({ load, scale, checks }: Row): string[] {
  const cells = Object.keys(COLUMNS).map((column) => {
    const check = checks.find(({ name }) => name === column);
    return check?.cell ?? check?.text ?? '';
  });
  const missed = checks.filter(({ met }) => met === false).map(({ name }) => name);
  return [`\`${load.name}\` ${scale}x`, ...cells, missed.join(', ') || 'none'];
}

export function markdownTable(rows: readonly Row[]): string {
  const head = ['Load', ...Object.values(COLUMNS), 'Bars missed'];
  return [head, head.map(() => '---'), ...rows.map(cellsOf)]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
