// The process that makes one load. It yields the CPU to the node, the stores and the bystanders.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import type { Scale, Site } from './load';
import { LOADS } from './loads';

export interface Order {
  name: string;
  site: Site;
  scale: Scale;
}

async function main(): Promise<void> {
  const { name, site, scale } = JSON.parse(process.argv[2] ?? '') as Order;
  const apply = await LOADS[name]?.(site, scale);
  process.send?.('seeded');
  const [forMs] = (await once(process, 'message')) as [number];
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  const summary = await apply?.(AbortSignal.timeout(forMs));
  process.send?.(summary);
}

process.on('disconnect', () => process.exit());
void main();
