const SGR = {
  bold: '1',
  dim: '2',
  red: '31',
  green: '32',
  yellow: '33',
  cyan: '36',
  redCard: '38;5;160;48;5;231',
  blackCard: '38;5;16;48;5;231',
  edge: '38;5;246;48;5;231',
} as const;

/** A line has a margin on each side. */
const WIDTH = 78;

export type Style = keyof typeof SGR;

/** A part of a line. Only `paint` makes escape codes, so no text can bring its own. */
export type Span = string | { text: string; style: Style };
export type Line = Span[];

export function styled(style: Style, text: string): Span {
  return { text, style };
}

/** Replaces control and bidirectional characters, so that other people's text cannot corrupt the screen. */
export function sanitize(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function paint(line: Line, colour: boolean): string {
  return line
    .map((span) => {
      if (typeof span === 'string') return sanitize(span);
      return colour ? `\x1b[${SGR[span.style]}m${sanitize(span.text)}\x1b[0m` : sanitize(span.text);
    })
    .join('');
}

export function shorten(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}

export function title(detail: string): Line {
  return [styled('bold', 'Rottesmell'), styled('dim', `   ${detail}`)];
}

export type KeyHint = [key: string, does: string];

export function keys(...hints: KeyHint[]): Line {
  return hints.flatMap(([key, does]) => [styled('cyan', key), styled('dim', ` ${does}    `)]);
}

export function secondsUntil(time: string, now: number): number {
  return Math.max(0, Math.ceil((Date.parse(time) - now) / 1000));
}

export function clock(until: string, now: number): string {
  const seconds = secondsUntil(until, now);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function duration(ms: number): string {
  return ms >= 60_000 && ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`;
}

/** Joins phrases into lines that fit 80 columns. */
export function wrap(phrases: readonly string[]): Line[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const joined = `${lines.at(-1)} ${phrase}`;
    if (lines.length > 0 && joined.length <= WIDTH) lines[lines.length - 1] = joined;
    else lines.push(phrase);
  }
  return lines.map((line) => [line]);
}

/** The `count` items around the one at `index`, for a list that scrolls. */
export function around<Item>(items: readonly Item[], index: number, count: number): Item[] {
  const first = Math.max(0, Math.min(index - Math.floor(count / 2), items.length - count));
  return items.slice(first, first + Math.max(1, count));
}
