import type { ApiError, BotLevel, Client, LiveLobby } from '../../client';
import { lobbyScreen } from './lobby-screen';
import { type MenuItem, menuOf, menuScreen } from './rules-menu';
import type { Scene } from './terminal';
import type { Line } from './text';

const HANDICAP = { stepMs: 100, maxMs: 2_000 };
const MOVES: Partial<Record<string, number>> = { up: -1, down: 1 };
const STEPS: Partial<Record<string, number>> = { left: -1, right: 1, space: 1 };

function moved(index: number, by: number, count: number): number {
  return (index + by + count) % count;
}

/** A lobby on the screen, and the keys with which its host sets the table. */
export class LobbyScene implements Scene {
  private problem = '';
  /** By id, as the seats close up when somebody leaves. */
  private chosenId?: string;
  private menu: { items: MenuItem[]; chosen: number } | null = null;
  private pending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: Client,
    private readonly lobby: LiveLobby,
    private readonly level: BotLevel,
    private readonly redraw: () => void,
  ) {}

  draw(rows: number): Line[] {
    const { menu, problem, chosen } = this;
    const { state, seat, isHost } = this.lobby;
    if (menu && isHost) return menuScreen(menu.items, menu.chosen, state.rules, problem, rows);
    return lobbyScreen({ lobby: state, seat, isHost, chosen, url: this.client.url, problem }, rows);
  }

  press(key: string): void {
    this.problem = '';
    if (this.lobby.isHost) this.run(() => (this.menu ? this.inMenu(key, this.menu) : this.atSeats(key)));
  }

  /** One at a time, so that each of several quick presses builds on the one before. A refusal is shown. */
  run(action: () => unknown): void {
    this.pending = this.pending
      .then(action)
      .catch((error: ApiError) => (this.problem = error.detail))
      .finally(this.redraw);
  }

  private get chosen(): number {
    return this.lobby.state.seats.find(({ user }) => user.id === this.chosenId)?.seat ?? 0;
  }

  private async atSeats(key: string): Promise<void> {
    const { lobby, chosen } = this;
    const { seats } = lobby.state;
    const [move, step] = [MOVES[key], STEPS[key]];
    if (key === 'return')
      await this.client.post('/v1/lobbies/{idOrCode}/start', {
        params: { path: { idOrCode: lobby.state.id } },
      });
    else if (key === 'b') await lobby.addBot(this.level);
    else if (key === 'e') await this.evenOut();
    else if (key === 'h') await this.openMenu();
    else if (key === 'x' && chosen !== lobby.seat) await lobby.kick(chosen);
    else if (move) this.chosenId = seats[moved(chosen, move, seats.length)]?.user.id;
    else if (step) {
      const wanted = (seats[chosen]?.handicapMs ?? 0) + step * HANDICAP.stepMs;
      await lobby.setHandicap(chosen, Math.max(0, Math.min(HANDICAP.maxMs, wanted)));
    }
  }

  private async evenOut(): Promise<void> {
    const handicaps = (): string => this.lobby.state.seats.map(({ handicapMs }) => handicapMs).join();
    const before = handicaps();
    await this.lobby.evenOut();
    if (handicaps() === before) this.problem = 'The stats suggest no change. A new player has none yet.';
  }

  private async openMenu(): Promise<void> {
    const [presets, slapRules] = await Promise.all([
      this.client.get('/v1/presets'),
      this.client.get('/v1/slap-rules'),
    ]);
    this.menu = { items: menuOf(presets.items, slapRules.items), chosen: 0 };
  }

  private async inMenu(key: string, menu: { items: MenuItem[]; chosen: number }): Promise<void> {
    const [move, step, item] = [MOVES[key], STEPS[key], menu.items[menu.chosen]];
    if (['return', 'escape', 'h'].includes(key)) this.menu = null;
    else if (move) menu.chosen = moved(menu.chosen, move, menu.items.length);
    else if (step && item) await this.lobby.edit(item.change(this.lobby.state.rules, step));
  }
}
