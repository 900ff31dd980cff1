import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import type { LogEvent } from '../../engine';
import { forEachInSlices } from '../../platform/slices';

/** One JSON event a line, each `at` counted from the event before, under Brotli. */
export const PACKING_VERSION = 1;

const [compress, decompress] = [promisify(brotliCompress), promisify(brotliDecompress)];

export async function packLog(events: readonly LogEvent[]): Promise<Uint8Array<ArrayBuffer>> {
  const lines: string[] = [];
  await forEachInSlices(events, (event, index) => {
    lines.push(JSON.stringify({ ...event, at: event.at - (events[index - 1]?.at ?? 0) }));
  });
  const text = Buffer.from(lines.join('\n'));
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_SIZE_HINT]: text.length };
  return new Uint8Array(await compress(text, { params }));
}

export async function unpackLog(packed: Uint8Array, version: number): Promise<LogEvent[]> {
  if (version !== PACKING_VERSION) throw new Error(`A replay in format ${version} needs a newer release`);
  const events: LogEvent[] = [];
  await forEachInSlices((await decompress(packed)).toString().split('\n'), (line) => {
    const event = JSON.parse(line) as LogEvent;
    events.push({ ...event, at: event.at + (events.at(-1)?.at ?? 0) });
  });
  return events;
}
