import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { tableOf } from './report';
import { sum } from '../support/stats';

const TOP = 30;

/** `dist/live/actor/actor.js`, `ws/lib/receiver.js` or `node:net`. */
function shortPath(url: string): string {
  return url.replace(/^.*\/node_modules\//, '').replace(/^(file:)?\/.*\/dist\//, 'dist/');
}

function ranking(
  nodes: Profiler.ProfileNode[],
  heading: string,
  nameOf: (node: Profiler.ProfileNode) => string,
): string {
  const hits = new Map<string, number>();
  for (const node of nodes) hits.set(nameOf(node), (hits.get(nameOf(node)) ?? 0) + (node.hitCount ?? 0));
  const total = sum([...hits.values()]);
  const rows = [...hits]
    .sort((a, b) => b[1] - a[1])
    .slice(0, TOP)
    .map(([name, count]) => [((100 * count) / total).toFixed(1), name]);
  return tableOf([['self %', heading], ...rows], [1]);
}

/** Where the main thread's busy samples fell. A system call counts for the native function that made it. */
export function summaryOf(file: string): string {
  const { nodes } = JSON.parse(readFileSync(file, 'utf8')) as Profiler.Profile;
  const busy = nodes.filter(({ callFrame }) => callFrame.functionName !== '(idle)');
  return [
    file,
    ranking(busy, 'function', ({ callFrame: { functionName, url, lineNumber } }) =>
      `${functionName || '(anonymous)'} ${url && `${shortPath(url)}:${lineNumber + 1}`}`.trim(),
    ),
    ranking(
      busy,
      'file',
      ({ callFrame: { functionName, url } }) =>
        shortPath(url) || (functionName.startsWith('(') ? functionName : '(native)'),
    ),
  ].join('\n\n');
}
