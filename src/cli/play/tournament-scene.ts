import type { Client, LiveTournament } from '../../client';
import type { Scene } from './terminal';
import type { Line } from './text';
import { tournamentScreen, type TournamentView } from './tournament-screen';

const LEADERS = 40;

/** A tournament's standings on the screen, between the player's matches. */
export class TournamentScene implements Scene {
  /** Null until the first read. */
  private board: Pick<TournamentView, 'leaders' | 'own' | 'pairing'> | null = null;
  /** The version of the tournament that `board` is at least as new as. */
  private version = -1;
  private reading = false;

  constructor(
    private readonly client: Client,
    private readonly tournament: LiveTournament,
  ) {}

  /** The terminal draws several times a second, so a read that fails is soon tried again. */
  draw(rows: number): Line[] {
    const { state } = this.tournament;
    if (state.version > this.version && !this.reading) this.read(state.version).catch(() => undefined);
    return this.board ? tournamentScreen({ ...this.board, tournament: state, now: Date.now() }, rows) : [];
  }

  private async read(version: number): Promise<void> {
    const path = { idOrCode: this.tournament.state.code };
    this.reading = true;
    const [leaders, own, pairings] = await Promise.all([
      this.client.get('/v1/tournaments/{idOrCode}/standings', {
        params: { path, query: { limit: LEADERS } },
      }),
      this.tournament.standing(),
      this.client.get('/v1/tournaments/{idOrCode}/pairings', {
        params: { path, query: { user: 'me', order: 'newest', limit: 1 } },
      }),
    ]).finally(() => (this.reading = false));
    this.board = { leaders: leaders.items, own, pairing: pairings.items[0] ?? null };
    this.version = version;
  }
}
