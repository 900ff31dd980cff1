import { CONTESTANTS, OURS } from './contestants/contestant';
import type { Figures } from './figures';
import { rounded } from './report';
import { isSaturated, type Result, type Row, rowOf } from './result';

interface Panel {
  title: string;
  total: keyof Figures;
  /** The Node process's own part, where the stores have a share. */
  own?: keyof Figures;
}

const PANELS: Panel[] = [
  { title: 'CPU a play, µs', total: 'cpuUs', own: 'serverUs' },
  { title: 'Bytes a play', total: 'bytes' },
  { title: 'p99 latency, ms', total: 'p99Ms' },
  { title: 'Memory a table, KB', total: 'memoryKb', own: 'serverKb' },
];
const SIZE = { margin: 20, names: 165, panel: 180, bar: 125, top: 78, row: 32, thickness: 20 };
const COLOURS = { ours: '#1f6feb', stores: '#9cc2fb', peer: '#8c959f', ink: '#1f2328', faint: '#59636e' };

function text(x: number, y: number, words: string, style = ''): string {
  return `<text x="${x.toFixed(0)}" y="${y}" ${style}>${words.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</text>`;
}

function bar(x: number, y: number, width: number, colour: string): string {
  return `<rect x="${x}" y="${y}" width="${Math.max(1, width).toFixed(1)}" height="${SIZE.thickness}" fill="${colour}"/>`;
}

function panel({ title, total, own = total }: Panel, index: number, rows: Row[]): string[] {
  const x = SIZE.margin + SIZE.names + index * SIZE.panel;
  const scale = SIZE.bar / Math.max(...rows.map(({ median }) => median[total] ?? 0));
  return [
    text(x, SIZE.top - 12, title, 'font-weight="bold"'),
    ...rows.flatMap(({ contestant, median }, place) => {
      const y = SIZE.top + place * SIZE.row;
      const width = scale * (median[total] ?? 0);
      const bars = OURS.includes(contestant)
        ? [bar(x, y, width, COLOURS.stores), bar(x, y, scale * (median[own] ?? 0), COLOURS.ours)]
        : [bar(x, y, width, COLOURS.peer)];
      return [...bars, text(x + Math.max(0, width) + 6, y + 15, rounded(median[total]))];
    }),
  ];
}

/** The `plays` scenario at the greatest number of tables. Null if that was not run. */
export function chartOf(result: Result): string | null {
  const tables = Math.max(...result.options.tables);
  const rows = CONTESTANTS.flatMap((contestant) => rowOf(result, 'plays', tables, contestant) ?? []);
  if (rows.length === 0) return null;
  const width = SIZE.margin + SIZE.names + PANELS.length * SIZE.panel;
  const bottom = SIZE.top + rows.length * SIZE.row;
  const heading = `${tables.toLocaleString('en-US')} four-seat tables at two plays a second each. Shorter is better.`;
  const saturated = rows.some(({ median }) => isSaturated(median))
    ? ' * Could not keep up with the load.'
    : '';
  const note = `The pale part is Redis and PostgreSQL; the grey store nothing.${saturated}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + 32}" viewBox="0 0 ${width} ${bottom + 32}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${COLOURS.ink}">`,
    `<title>${heading}</title>`,
    `<rect width="${width}" height="${bottom + 32}" fill="#ffffff"/>`,
    text(SIZE.margin, 30, heading, 'font-size="15" font-weight="bold"'),
    ...rows.map(({ contestant, median }, place) =>
      text(
        SIZE.margin,
        SIZE.top + place * SIZE.row + 15,
        result.titles[contestant] + (isSaturated(median) ? ' *' : ''),
      ),
    ),
    ...PANELS.flatMap((one, index) => panel(one, index, rows)),
    text(SIZE.margin, bottom + 14, note, `font-size="12" fill="${COLOURS.faint}"`),
    '</svg>\n',
  ].join('\n');
}
