const MINUTE_MS = 60_000;

/** Only saves work: the same time always gives the same text. An event's time and its deadline each keep their minute. */
const minutes = new Map<number, string>();

/** `toISOString` for whole epoch milliseconds. That one took a fiftieth of a busy node's time. */
export function iso(at: number): string {
  const minute = Math.floor(at / MINUTE_MS);
  let start = minutes.get(minute);
  if (start === undefined) {
    if (minutes.size >= 64) minutes.clear();
    minutes.set(minute, (start = new Date(at).toISOString().slice(0, -'00.000Z'.length)));
  }
  const digits = String(100_000 + at - minute * MINUTE_MS);
  return `${start}${digits.slice(1, 3)}.${digits.slice(3)}Z`;
}
