import type { ApiError, Card, Client, MatchEvent, Table } from '../../client';
import { describeEvent, describeLateSlap } from './event-log';
import { tableScreen } from './screen';
import type { Scene } from './terminal';
import { type Line, styled } from './text';

/** A slap this long after the last card is not meant for it. */
const STALE_MS = 3_000;

/** A match on the screen, and the keys that play it. */
export class TableScene implements Scene {
  /** Resolves when the match is over and the player asks for another. */
  readonly again: Promise<void>;
  private wantAgain = (): void => undefined;
  private log: Line[] = [];
  private cards: Card[];
  private taken: Card[] = [];
  /** The last card, for a slap that comes when its pile has gone. */
  private last: { shownAt: number; slapped: boolean; winnerMs?: number } | null = null;

  constructor(
    private readonly client: Client,
    private readonly table: Table,
    private readonly redraw: () => void,
  ) {
    this.again = new Promise((resolve) => (this.wantAgain = resolve));
    this.cards = table.match.pile.cards.map(({ card }) => card);
    table.on('event', (event) => this.onEvent(event));
    table.on('change', redraw);
  }

  draw(rows: number): Line[] {
    const { match, seat } = this.table;
    const online = this.client.status === 'online';
    return tableScreen({ match, seat, taken: this.taken, log: this.log, online, now: Date.now() }, rows);
  }

  press(key: string): void {
    const { table } = this;
    const { status } = table.match;
    if (key === 'return' || key === 'f') this.report(status === 'starting' ? table.ready() : table.play());
    else if ((key === 'space' || key === 'j') && status === 'playing') this.report(this.slap());
    else if (key === 'r' && status === 'ended') this.wantAgain();
  }

  private async slap(): Promise<void> {
    const { last, table } = this;
    const repeat = last?.slapped;
    const reactionMs = performance.now() - (last?.shownAt ?? -Infinity);
    if (last) last.slapped = true;
    const answer = await table.slap();
    if (repeat) return;
    if (answer?.outcome === 'late') this.addToLog(describeLateSlap(answer.reactionMs, last?.winnerMs));
    else if (!answer && last?.winnerMs !== undefined && reactionMs < STALE_MS) {
      this.addToLog(describeLateSlap(reactionMs, last.winnerMs));
    }
  }

  private onEvent(event: MatchEvent): void {
    if (event.event === 'card.played') {
      this.cards.push(event.data.card);
      this.last = { shownAt: performance.now(), slapped: false };
    } else if (event.event === 'pile.won') {
      this.taken = this.cards;
      this.cards = [];
      if (this.last) this.last.winnerMs = event.data.slaps?.[0]?.reactionMs;
    }
    const description = describeEvent(event, this.table.match, this.table.seat);
    if (description) this.addToLog(description);
  }

  private report(move: Promise<unknown>): void {
    move.catch((error: ApiError) => this.addToLog([styled('red', error.detail)]));
  }

  private addToLog(line: Line): void {
    this.log = [...this.log.slice(-9), line];
    this.redraw();
  }
}
