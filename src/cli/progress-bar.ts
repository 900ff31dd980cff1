const BAR_WIDTH = 30;

/** A terminal gets one line that is redrawn; a log gets a line at each tenth. */
export function progressBar(
  out: { isTTY?: boolean; write(text: string): unknown },
  unit: string,
): (done: number, total: number) => void {
  const stepPercent = out.isTTY ? 1 : 10;
  let drawn = -1;
  return (done, total) => {
    const percent = total === 0 ? 100 : Math.floor((done / total) * 100);
    const step = Math.floor(percent / stepPercent);
    if (step <= drawn) return;
    drawn = step;
    const bar = '#'.repeat(Math.floor((percent / 100) * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    const line = `[${bar}] ${String(percent).padStart(3)}%  ${done} of ${total} ${unit}`;
    out.write(out.isTTY ? `\r${line}${percent === 100 ? '\n' : ''}` : `${line}\n`);
  };
}
