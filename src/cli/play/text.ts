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

export type Style = keyof typeof SGR;

/** A stretch of a line. Only `paint` makes escape codes, so no text can bring its own. */
export type Span = string | { text: string; style: Style };
export type Line = Span[];

export function styled(style: Style, text: string): Span {
  return { text, style };
}

/** Other people's text may neither steer the terminal nor turn a line around. */
export function inert(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function paint(line: Line, colour: boolean): string {
  return line
    .map((span) => {
      if (typeof span === 'string') return inert(span);
      return colour ? `\x1b[${SGR[span.style]}m${inert(span.text)}\x1b[0m` : inert(span.text);
    })
    .join('');
}

export function shorten(text: string, length: number): string {
  const signs = [...text];
  return signs.length > length ? `${signs.slice(0, length - 1).join('')}…` : text;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}
