import { setTimeout as sleep } from 'node:timers/promises';

const ROUTES = ['/health/ready', '/health/playable'];
const EVERY_MS = 1_000;
const TIMEOUT_MS = 2_000;

async function ask(url: string): Promise<string> {
  try {
    const answer = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { detail } = (await answer.json()) as { detail?: string };
    return answer.status === 503 ? `503 "${detail}"` : String(answer.status);
  } catch {
    return `no answer in ${TIMEOUT_MS / 1000} s`;
  }
}

/** Probes as a balancer would until `done` settles. Resolves to how often each route gave each answer. */
export async function watchHealth(url: string, done: Promise<unknown>): Promise<Record<string, number>> {
  const answers: Record<string, number> = {};
  const probes: Promise<unknown>[] = [];
  const over = done.then(
    () => true,
    () => true,
  );
  while (!(await Promise.race([over, sleep(EVERY_MS, false)]))) {
    for (const route of ROUTES) {
      const note = (answer: string): number =>
        (answers[`${route} ${answer}`] = (answers[`${route} ${answer}`] ?? 0) + 1);
      probes.push(ask(url + route).then(note));
    }
  }
  await Promise.all(probes);
  return answers;
}
