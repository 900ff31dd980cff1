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
