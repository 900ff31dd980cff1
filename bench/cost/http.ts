import { Agent, type IncomingMessage, request, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOOPBACK } from '../../src/embedded/ports';

const MAX_TRIES = 5;

/** Idle connections close before any server would close them, and so before anything is measured. */
const agent = new Agent({ keepAlive: true, timeout: 2_000 });

export function send(options: RequestOptions, body?: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    request({ host: LOOPBACK, agent, ...options }, resolve)
      .on('error', reject)
      .end(body);
  });
}

export async function post<Answer>(
  port: number,
  path: string,
  body: object,
  token?: string,
): Promise<Answer> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  for (let tries = 1; ; tries++) {
    const response = await send({ port, path, method: 'POST', headers }, JSON.stringify(body));
    const answer = await text(response);
    const status = response.statusCode ?? 500;
    if (status < 300) return JSON.parse(answer) as Answer;
    // On a crowded machine, setting up can outlast the service's wait for a database connection.
    if (status !== 503 || tries === MAX_TRIES) throw new Error(`POST ${path}: ${status} ${answer}`);
    await sleep(1_000);
  }
}

/** `work` for each of 0 to `count` − 1, a few at a time. The first failure stops the rest. */
export async function inParallel<Result>(
  count: number,
  work: (index: number) => Promise<Result>,
  width = 12,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const worker = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) results[index] = await work(index);
  };
  try {
    await Promise.all(Array.from({ length: width }, worker));
  } finally {
    next = count;
  }
  return results;
}
