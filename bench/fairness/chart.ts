import type { Figures } from './rows';

const [WIDTH, LABELS, BARS, ROW] = [760, 250, 440, 40];
const COLOURS = { ours: '#0b6bcb', arrival: '#a8b1bb' };

function bar(y: number, percent: number, colour: string): string {
  const width = (BARS * percent) / 100;
  return (
    `<rect x="${LABELS}" y="${y}" width="${width.toFixed(1)}" height="14" fill="${colour}"/>` +
    `<text x="${(LABELS + width + 6).toFixed(1)}" y="${y + 11}">${percent.toFixed(1)}%</text>`
  );
}

/** How often the truly faster hand wins, by our arbiter and by arrival. */
export function chartOf(rows: readonly { name: string; figures: Figures }[]): string {
  const height = 70 + rows.length * ROW;
  const bars = rows.map(({ name, figures }, index) => {
    const y = 62 + index * ROW;
    const label = `<text x="${LABELS - 10}" y="${y + 19}" text-anchor="end">${name}</text>`;
    return (
      label +
      bar(y, figures.fasterWins, COLOURS.ours) +
      bar(y + 15, figures.fasterWinsByArrival, COLOURS.arrival)
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#1c2530">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    '<text x="16" y="26" font-size="15" font-weight="bold">How often the truly faster hand wins</text>',
    `<rect x="${LABELS}" y="38" width="12" height="12" fill="${COLOURS.ours}"/><text x="${LABELS + 17}" y="48">Rottesmell</text>`,
    `<rect x="${LABELS + 110}" y="38" width="12" height="12" fill="${COLOURS.arrival}"/><text x="${LABELS + 127}" y="48">first packet wins</text>`,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
