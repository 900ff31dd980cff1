import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { forEachInSlices } from '../../common';
import type { LogEvent } from '../../engine';
import { MATCH_FORMAT } from '../format';

// An archived log is one JSON event a line, each `at` counted from the event before, compressed with Brotli.

const [compress, decompress] = [promisify(brotliCompress), promisify(brotliDecompress)];

/** Text is encoded and decoded this much at a time: a long match's megabytes at once would hold the event loop. */
const CHUNK_SIZE = 32_768;

function* linesOf(text: Buffer): Generator<string> {
  for (let start = 0; start < text.length;) {
    const newline = text.indexOf('\n', start + CHUNK_SIZE);
    const end = newline < 0 ? text.length : newline;
    yield* text.toString('utf8', start, end).split('\n');
    start = end + 1;
  }
}

export async function packLog(events: readonly LogEvent[]): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let lines = '';
  await forEachInSlices(events, (event, index) => {
    const line = JSON.stringify({ ...event, at: event.at - (events[index - 1]?.at ?? 0) });
    lines += index === 0 ? line : `\n${line}`;
    if (lines.length < CHUNK_SIZE) return;
    chunks.push(Buffer.from(lines));
    lines = '';
  });
  const text = Buffer.concat([...chunks, Buffer.from(lines)]);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_SIZE_HINT]: text.length };
  return new Uint8Array(await compress(text, { params }));
}

export async function unpackLog(packed: Uint8Array, version: number): Promise<LogEvent[]> {
  MATCH_FORMAT.assertReadable(version);
  const events: LogEvent[] = [];
  await forEachInSlices(linesOf(await decompress(packed)), (line) => {
    const event = MATCH_FORMAT.upcast<LogEvent>('event', version, JSON.parse(line));
    events.push({ ...event, at: event.at + (events.at(-1)?.at ?? 0) });
  });
  return events;
}
