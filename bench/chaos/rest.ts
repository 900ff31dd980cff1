import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from '../support/dice';

const PATIENCE_MS = 5_000;

export class Refused extends Error {
  constructor(
    readonly code: string,
    request: string,
  ) {
    super(`${request} was refused: ${code}`);
  }
}

/** Calls any node, as a client behind a load balancer would, until one gives an answer. */
export class Rest {
  /** Answers that no fault excuses. */
  readonly surprises: string[] = [];

  constructor(
    readonly urls: readonly string[],
    private readonly dice: Dice,
  ) {}

  async call<Body>(method: string, path: string, token?: string, body?: object): Promise<Body> {
    for (;;) {
      const answer = await this.once(method, path, token, body).catch(() => null);
      if (answer && answer.status < 300) return answer.body as Body;
      if (answer && answer.status < 500) throw new Refused(answer.body.code ?? '', `${method} ${path}`);
      if (answer && answer.status !== 503) this.surprises.push(`${method} ${path} answered ${answer.status}`);
      await sleep(this.dice.between(200, 600));
    }
  }

  private async once(
    method: string,
    path: string,
    token?: string,
    body?: object,
  ): Promise<{ status: number; body: { code?: string } }> {
    const answer = await fetch(this.dice.pick(this.urls) + path, {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return { status: answer.status, body: JSON.parse((await answer.text()) || '{}') as { code?: string } };
  }
}
