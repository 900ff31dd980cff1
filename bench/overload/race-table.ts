import { setTimeout as sleep } from 'node:timers/promises';
import type { SlapAnswer } from '../../src/protocol';
import type { SeededRandom } from '../support/random';
import { seatGuests } from '../support/rest';
import { Player } from './player';

const GAP_MS = 30;

export interface Race {
  matchId: string;
  /** When the first of the two hands saw the card. */
  seenAt: number;
  /** The rest is by seat. */
  plannedMs: number[];
  trueMs: number[];
  answers: (SlapAnswer | null)[];
  answered: number;
}

/** Two honest players of a match in which every card is a joker, and so starts a race. */
export class RaceTable {
  private readonly races = new Map<number, Race>();
  private unsettled = 0;
  private laying = false;

  private constructor(
    readonly matchId: string,
    private readonly players: readonly Player[],
    private readonly random: SeededRandom,
  ) {}

  static async seat(url: string, random: SeededRandom): Promise<RaceTable> {
    const hand = Array.from({ length: 54 }, () => 'XX');
    const lobby = { deal: [hand, hand], rules: { slapRules: ['joker'] }, visibility: 'public' };
    const { matchId, tokens } = await seatGuests(url, 2, lobby);
    const players = tokens.map((token) => new Player(Number(new URL(url).port), '127.0.0.1', token));
    const table = new RaceTable(matchId, players, random);
    for (const player of players) {
      player.onEvent = ({ event, data }): void => {
        if (event === 'card.played') void table.slap(player, data.number);
      };
      player.onChange = (): void => void table.lay();
      player.follow(matchId);
      player.connect();
    }
    return table;
  }

  async start(): Promise<void> {
    await Promise.all(this.players.map((player) => player.command('ready')));
  }

  allRaces(): Race[] {
    return [...this.races.values()];
  }

  private raceOf(number: number): Race {
    const known = this.races.get(number);
    if (known) return known;
    const fasterMs = Math.round(Math.max(200, this.random.normal(330, 35) + this.random.exponential(70)));
    const plannedMs = this.random.shuffled([fasterMs, fasterMs + GAP_MS]);
    const race = {
      matchId: this.matchId,
      seenAt: performance.now(),
      plannedMs,
      trueMs: [],
      answers: [],
      answered: 0,
    };
    this.races.set(number, race);
    this.unsettled++;
    return race;
  }

  /** Slaps even if the race is over by then, so that both true reactions are known. */
  private async slap(player: Player, number: number): Promise<void> {
    const seenAt = performance.now();
    const race = this.raceOf(number);
    await sleep(race.plannedMs[player.seat]);
    const reactionMs = performance.now() - seenAt;
    race.trueMs[player.seat] = reactionMs;
    const { event, data } = await player.command('slap', { number, reactionMs });
    race.answers[player.seat] = event === 'ack' ? (data as SlapAnswer) : null;
    if (++race.answered < this.players.length) return;
    this.unsettled--;
    await this.lay();
  }

  private async lay(): Promise<void> {
    const leader = this.players.find(({ caughtUp, next, seat }) => caughtUp && next?.seat === seat);
    if (!leader || this.laying || this.unsettled > 0) return;
    this.laying = true;
    const { event } = await leader.command('play', { number: leader.next?.number });
    if (event !== 'ack') await sleep(100);
    this.laying = false;
    await this.lay();
  }
}
