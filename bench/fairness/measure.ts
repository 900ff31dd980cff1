import { setTimeout as sleep } from 'node:timers/promises';
import { type Figures, figuresOf, type Row } from './rows';
import { noteStalls, runRaces, seatTable } from './table';

/** Few enough that neither the server nor this process falls behind, which would be noise in every timing. */
const SOCKETS = 320;

export async function measure(row: Row, nodes: readonly string[], races: number): Promise<Figures> {
  const count = Math.min(Math.ceil(races / 10), SOCKETS / row.hands.length);
  const tables = [];
  for (let index = 0; index < count; index++) {
    // On two nodes, each seat is on the match's own node about half the time.
    const used = nodes.slice(0, row.nodes ?? 1);
    tables.push(await seatTable(index % 2 ? used.toReversed() : used, row.hands, `${row.id} ${index}`));
  }
  const runs = tables.map(async (hands, index) => {
    await sleep((index * 2_000) / count);
    return runRaces(hands, Math.ceil(races / count));
  });
  const raced = await Promise.all(runs);
  for (const [index, hands] of tables.entries()) await noteStalls(hands, raced[index] ?? []);
  return figuresOf(raced.flat());
}

/** Prints the figures, and says whether they meet the row's targets. */
export function report(row: Row, figures: Figures): boolean {
  const shown = (name: keyof Figures): string => figures[name].toFixed(1);
  console.log(`\n${row.name}: ${figures.races} races`);
  console.log(`  last seat's share   ${shown('share')}% (by arrival ${shown('shareByArrival')}%)`);
  console.log(`  faster hand wins    ${shown('fasterWins')}% (by arrival ${shown('fasterWinsByArrival')}%)`);
  console.log(`  last seat's gain    ${shown('meanGainMs')} ms on average, ${shown('maxGainMs')} ms at most`);
  console.log(`  less server stalls  ${shown('maxGainLessStallMs')} ms at most`);
  console.log(`  wait for the ruling ${shown('medianWaitMs')} ms at the median`);
  const verdicts = (row.targets ?? []).map(([name, min, max]) => {
    const met = figures[name] >= min && figures[name] <= max;
    console.log(`  ${met ? 'met   ' : 'MISSED'} ${name} ${min === -Infinity ? 'up' : min} to ${max}`);
    return met;
  });
  return verdicts.every(Boolean);
}
