import { setTimeout as sleep } from 'node:timers/promises';
import { Receiver } from '../../harness/api/receiver';
import { post, read } from '../../harness/api/rest';
import type { Tournament } from '../../src/client';
import { Entrant } from '../tournaments/entrant';
import type { Site } from './load';
import { type Person, seedPeople, seedPerson } from './seed';

export const KINDS = ['request', 'webhook', 'round'] as const;
export type Kind = (typeof KINDS)[number];

const REQUEST_EVERY_MS = 20;
const TOURNAMENTS = 3;
const PLAYERS = 6;

/** What has not ended this long after a period counts as never ending. */
const PATIENCE_MS = 15_000;

/** `ms` is missing while it is under way. */
interface Sample {
  at: number;
  ms?: number;
}

/** Users who have nothing to do with the load. One reads their profile, and three small Swiss tournaments play. */
export class Bystanders {
  private readonly samples: Record<Kind, Sample[]> = { request: [], webhook: [], round: [] };
  /** By the match whose end is to be reported. */
  private readonly awaited = new Map<string, () => void>();
  private readonly receiver = new Receiver();
  private readonly entrants: Entrant[] = [];
  private stopped = false;
  private failure: Error | undefined;

  constructor(private readonly site: Site) {}

  /** Resolves once every tournament has had a second round, by when the node has run all that they need. */
  async start(): Promise<void> {
    await this.receiver.listen();
    this.receiver.answer = (response, { body }): void => {
      response.writeHead(204).end();
      this.awaited.get((JSON.parse(body) as { data: { match: { id: string } } }).data.match.id)?.();
    };
    const loops = [this.keepRequesting(), ...Array.from({ length: TOURNAMENTS }, () => this.keepPlaying())];
    for (const loop of loops) loop.catch((error: Error) => (this.failure ??= error));
    await this.until(() => this.samples.round.filter(({ ms }) => ms).length >= TOURNAMENTS);
  }

  /** How long each thing took that began between these times of `performance.now()`. */
  async between(from: number, to: number): Promise<Record<Kind, number[]>> {
    const of = (kind: Kind): Sample[] => this.samples[kind].filter(({ at }) => at >= from && at < to);
    await this.until(() => performance.now() > to + PATIENCE_MS || KINDS.flatMap(of).every(({ ms }) => ms));
    const times = (kind: Kind): number[] => of(kind).map(({ ms }) => ms ?? Infinity);
    return { request: times('request'), webhook: times('webhook'), round: times('round') };
  }

  stop(): void {
    this.stopped = true;
    this.receiver.close();
    for (const entrant of this.entrants) entrant.close();
  }

  private async until(test: () => boolean): Promise<void> {
    while (!test() && !this.failure && !this.stopped) await sleep(10);
    if (this.failure) throw this.failure;
  }

  /** Call the result when it has ended. */
  private begin(kind: Kind): () => void {
    const sample: Sample = { at: performance.now() };
    this.samples[kind].push(sample);
    return () => void (sample.ms ??= performance.now() - sample.at);
  }

  /** No request waits for the one before, so a stop counts for all of its length. One that fails never ends. */
  private async keepRequesting(): Promise<void> {
    const { token } = await seedPerson(this.site);
    for (; !this.stopped; await sleep(REQUEST_EVERY_MS))
      read('GET', `${this.site.url}/v1/me`, { token }).then(this.begin('request'), () => undefined);
  }

  private async keepPlaying(): Promise<void> {
    const { url } = this.site;
    const people = await seedPeople(this.site, PLAYERS);
    const [{ token }] = people as [Person];
    await post(`${url}/v1/me/webhooks`, token, { url: this.receiver.url, events: ['match.ended'] });
    const entrants = people.map((person) => new Entrant(url, person.token));
    this.entrants.push(...entrants);
    await this.until(() => entrants.every(({ signedIn }) => signedIn));
    while (!this.stopped) {
      const settings = { name: 'Bystanders', format: 'swiss', rounds: PLAYERS - 1, breakMs: 0 };
      const { code } = await post<Tournament>(`${url}/v1/tournaments`, token, settings);
      for (const person of people) await post(`${url}/v1/tournaments/${code}/join`, person.token);
      await post(`${url}/v1/tournaments/${code}/start`, token);
      for (let round = 1; round < PLAYERS; round++) await this.playRound(entrants, round < PLAYERS - 1);
    }
  }

  /** Every match is resigned. The webhook is timed from its match's end, and the next round from the last. */
  private async playRound(entrants: readonly Entrant[], hasNext: boolean): Promise<void> {
    await this.until(() => entrants.every(({ status }) => status === 'playing'));
    // The node looks for work at fixed intervals, which the rounds must not fall into step with.
    await sleep(Math.random() * 500);
    const matchIds = entrants.map(({ matchId }) => matchId);
    this.awaited.set(matchIds[0] ?? '', this.begin('webhook'));
    const ended = hasNext ? this.begin('round') : undefined;
    for (const entrant of entrants) if (entrant.seat === 0) void entrant.command('resign');
    await this.until(() =>
      entrants.every(({ matchId, status }, index) =>
        ended ? matchId !== matchIds[index] : status === 'ended',
      ),
    );
    ended?.();
    await this.until(() => entrants.every(({ caughtUp }) => caughtUp));
  }
}
