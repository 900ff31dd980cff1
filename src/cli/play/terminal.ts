import { emitKeypressEvents, type Key } from 'node:readline';
import { type Line, paint } from './text';

/** Switches to the alternate screen with no cursor and no wrapping. LEAVE undoes it. */
export const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
export const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';

/** For the clocks that a scene shows. */
const REDRAW_MS = 250;

/** What is on the screen, and takes the keys. */
export interface Scene {
  draw(rows: number): Line[];
  /** `key` is a lower-case name, such as `space`, `return` or `j`. */
  press?(key: string): void;
}

/** The whole screen and the keyboard, from the first scene until `close`, or any exit of the process. */
export class Terminal {
  private readonly colour = !process.env.NO_COLOR;
  private scene: Scene | null = null;
  private shown = '';
  private timer?: NodeJS.Timeout;

  constructor(private readonly quit: () => void) {}

  show(scene: Scene): void {
    if (!this.scene) this.open();
    this.scene = scene;
    this.draw();
  }

  readonly draw = (): void => {
    if (!this.scene) return;
    const rows = process.stdout.rows || 24;
    const lines = this.scene.draw(rows).slice(0, rows);
    const text = lines.map((line) => ` ${paint(line, this.colour)}\x1b[K`).join('\r\n');
    // Mode 2026 has a terminal show the frame all at once, so that no card is seen half drawn.
    if (text !== this.shown) process.stdout.write(`\x1b[?2026h\x1b[H${text}\x1b[J\x1b[?2026l`);
    this.shown = text;
  };

  readonly close = (): void => {
    if (!this.scene) return;
    this.scene = null;
    clearInterval(this.timer);
    process.stdin.off('keypress', this.press).setRawMode(false).pause();
    process.stdout.write(LEAVE);
  };

  private open(): void {
    const { stdin, stdout } = process;
    // The monitor runs before a crash is printed, which would otherwise vanish with the alternate screen.
    process.on('exit', this.close).on('uncaughtExceptionMonitor', this.close);
    // A terminal that has gone away fails every read and write.
    stdout.on('error', this.quit).on('resize', () => {
      this.shown = '';
      this.draw();
    });
    emitKeypressEvents(stdin);
    stdin.on('error', this.quit).on('end', this.quit).on('keypress', this.press).setRawMode(true).resume();
    stdout.write(ENTER);
    this.timer = setInterval(this.draw, REDRAW_MS);
  }

  private readonly press = (_text: string, { name = '', ctrl }: Key): void => {
    if (ctrl ? name === 'c' || name === 'd' : name === 'q') return this.quit();
    if (!ctrl) this.scene?.press?.(name === 'enter' ? 'return' : name);
    this.draw();
  };
}
