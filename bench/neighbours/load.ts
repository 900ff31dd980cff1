import { Agent } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { send } from '../../harness/api/rest';

/** A node with the default limits, on empty stores. */
export interface Site {
  url: string;
  databaseUrl: string;
  redisUrl: string;
}

/** 1 for the load as it is described, and 10 for ten times it. */
export type Scale = 1 | 10;

/**
 * Applies the load until it is over or `timeIsUp` aborts, and the bystanders are measured for as long as it takes.
 * It says what was applied, and throws if that was not the load.
 */
export type Apply = (timeIsUp: AbortSignal) => Promise<string>;

/** Seeds the stores, before the calm is measured. It runs in a process of its own, and so does its `Apply`. */
export type Load = (site: Site, scale: Scale) => Promise<Apply>;

export async function aborted(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) await sleep(50);
}

export interface Call {
  method: string;
  url: string;
  token?: string;
}

/** Sends requests in bursts, and counts their answers. */
export class Bursts {
  served = 0;
  refused = 0;
  private readonly agent = new Agent({ keepAlive: true });

  /** A burst begins `everyMs` after the one before, or once that is answered. An empty one ends them. */
  async repeat(everyMs: number, timeIsUp: AbortSignal, callsOf: (burst: number) => Call[]): Promise<void> {
    for (let burst = 0; !timeIsUp.aborted; burst++) {
      const calls = callsOf(burst);
      if (calls.length === 0) return;
      await Promise.all([sleep(everyMs), ...calls.map((call) => this.send(call))]);
    }
  }

  /** Throws if none was served. */
  summary(): string {
    const text = `${this.served} served, ${this.refused} refused`;
    if (this.served === 0) throw new Error(`The load was not applied: ${text}`);
    return text;
  }

  private async send({ method, url, token }: Call): Promise<void> {
    const answer = await send(method, url, { token, agent: this.agent });
    await new Promise((resolve) => answer.resume().on('end', resolve));
    const { statusCode = 0 } = answer;
    if (statusCode < 300) this.served++;
    else if ([429, 503].includes(statusCode) && answer.headers['retry-after']) this.refused++;
    else throw new Error(`${method} ${url} was answered with ${statusCode}`);
  }
}
