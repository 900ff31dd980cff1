import { setTimeout as sleep } from 'node:timers/promises';
import { type Activity, type Lobby, type Match, SLAP_RULES, type User } from '../../src/protocol';
import { Dice } from '../support/dice';
import { HttpError } from '../support/rest';
import type { Balancer } from './balancer';
import { type Account, Sitting } from './sitting';

const RATED_SHARE = 0.4;
const RATED_QUEUE = 'duel';
const TICKETS = '/v1/matchmaking/tickets';

/** Players who keep a number of matches going: rated duels from a queue, and rematches in lobbies. */
export class Crowd {
  readonly accounts: Account[] = [];
  readonly sittings: Sitting[] = [];
  private readonly seated = new Set<Sitting>();
  private readonly loops: Promise<void>[] = [];
  private readonly dice: Dice;
  private leaving = false;

  constructor(
    private readonly rest: Balancer,
    private readonly seed: string,
  ) {
    this.dice = new Dice(`${seed} crowd`);
  }

  get matchesRunning(): number {
    return new Set([...this.seated].map(({ view }) => view.matchId)).size;
  }

  /** Signs everybody in, and then starts them all. */
  async arrive(matches: number): Promise<void> {
    const duels = Math.round(matches * RATED_SHARE);
    const starts: (() => Promise<void>)[] = [];
    for (let index = 0; index < 2 * duels; index++) {
      const account = await this.signIn('register', {
        username: `player${index}`,
        password: 'rats and cards',
      });
      starts.push(() => this.queueUp(account));
    }
    for (let index = duels; index < matches; index++) starts.push(await this.openLobby());
    for (const start of starts) {
      this.loops.push(start().catch((error: unknown) => void this.rest.surprises.push(String(error))));
      await sleep(10);
    }
  }

  /** Everybody resigns at the next card, and goes home. */
  async leave(): Promise<void> {
    this.leaving = true;
    await Promise.all(this.loops);
  }

  dropSockets(share: number): void {
    for (const { line } of this.seated) if (this.dice.chance(share)) line?.drop();
  }

  /** How the node closes the sockets that are open on it now. */
  async closesAt(url: string): Promise<number[]> {
    const lines = [...this.seated].flatMap(({ line }) => (line?.url === url && line.open ? line : []));
    const codes = await Promise.all(lines.map((line) => line.closed));
    return codes.filter((_, index) => !lines[index]?.dropped);
  }

  private async signIn(how: 'guest' | 'register', body: object = {}): Promise<Account> {
    const path = `/v1/auth/${how}`;
    const { user, token } = await this.rest.call<{ user: User; token: string }>(
      'POST',
      path,
      undefined,
      body,
    );
    const account = { userId: user.id, token };
    this.accounts.push(account);
    return account;
  }

  private async openLobby(): Promise<() => Promise<void>> {
    const { dice, rest } = this;
    const bots = dice.pick([0, 0, 0, 1, 2]);
    const rules = {
      slapRules: SLAP_RULES,
      paceMs: dice.between(500, 900),
      collectMs: 400,
      turnMs: dice.pick([1_500, 10_000]),
      timeLimitMs: dice.between(40_000, 90_000),
    };
    const host = await this.signIn('guest');
    const path = `/v1/lobbies/${(await rest.call<Lobby>('POST', '/v1/lobbies', host.token, { rules })).id}`;
    const { code } = await rest.call<Lobby>('GET', path, host.token);
    const party = [host];
    for (let guests = dice.between(0, 1) + (bots > 0 ? 0 : 1); guests > 0; guests--) {
      const guest = await this.signIn('guest');
      await rest.call('POST', `/v1/lobbies/${code}/join`, guest.token);
      party.push(guest);
    }
    for (let bot = 0; bot < bots; bot++)
      await rest.call('POST', `${path}/bots`, host.token, { level: 'medium' });

    return async () => {
      // A start that was given up on may have gone through after all.
      while (!this.leaving || (await this.activityOf(host))?.type === 'match') {
        const { id } = await rest.call<Match>('POST', `${path}/start`, host.token);
        await Promise.all(party.map((account) => this.sit(account, id, Infinity)));
      }
    };
  }

  private async queueUp(account: Account): Promise<void> {
    const { rest } = this;
    for (;;) {
      const activity = await this.activityOf(account);
      try {
        // A duel has no time limit to speak of, so one player gives up.
        if (activity?.type === 'match') await this.sit(account, activity.id, this.dice.between(40, 140));
        else if (activity && this.leaving)
          await rest.call('DELETE', `${TICKETS}/${activity.id}`, account.token);
        else if (activity) await sleep(400);
        else if (this.leaving) return;
        else await rest.call('POST', TICKETS, account.token, { queue: RATED_QUEUE });
      } catch (error) {
        // A ticket that was given up on may have been matched, or missed.
        if (!(error instanceof HttpError) || !/busy|cooldown/.test(error.problem.code ?? '')) throw error;
        await sleep(400);
      }
    }
  }

  private async activityOf({ token }: Account): Promise<Activity | null> {
    return (await this.rest.call<{ activity: Activity | null }>('GET', '/v1/me', token)).activity;
  }

  private async sit(account: Account, matchId: string, lastCard: number): Promise<void> {
    const dice = new Dice(`${this.seed} sitting ${this.sittings.length}`);
    const sitting = new Sitting(account, matchId, dice, (card) => this.leaving || card >= lastCard);
    this.sittings.push(sitting);
    this.seated.add(sitting);
    await sitting.play(this.rest.urls);
    this.seated.delete(sitting);
  }
}
