import { setTimeout as sleep } from 'node:timers/promises';
import type { Stores } from '../cost/contestants/stores';
import { rssBytes } from '../cost/machine';
import { ProbedServer } from '../cost/probed-server';
import { sum } from '../support/stats';
import type { Comparison } from './report';

/** An idle node's size rises and falls with its garbage, so this is the mean of a sample a second. */
async function meanOverAMinute(nodes: ProbedServer[]): Promise<number[][]> {
  const samples: number[][] = nodes.map(() => []);
  for (let second = 0; second < 60; second++) {
    await sleep(1_000);
    nodes.forEach(({ pid }, index) => samples[index]?.push(rssBytes(pid) / 2 ** 20));
  }
  return samples.map((sizes) => [sum(sizes) / sizes.length]);
}

/** Starts a node of each build and leaves it alone. The older one, which is last, starts first and migrates less. */
export async function compareIdle(commands: string[], stores: Stores): Promise<Comparison[]> {
  const opened = await stores.open('original');
  const nodes: ProbedServer[] = [];
  try {
    for (const command of commands.toReversed()) nodes.unshift(await ProbedServer.start(command, opened.env));
    // V8 shrinks an idle heap by itself after a while, so the second minute is the one that is judged.
    const [first, second] = [await meanOverAMinute(nodes), await meanOverAMinute(nodes)];
    return [
      { title: "an idle node's resident memory, MB", values: second, atMost: 0.7 },
      { title: '  in its first minute', values: first },
    ];
  } finally {
    await Promise.all(nodes.map((node) => node.stop()));
    await opened.stop();
  }
}
