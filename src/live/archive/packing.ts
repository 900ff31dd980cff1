import { setImmediate as nextTurn } from 'node:timers/promises';
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import {
  brotliCompress,
  brotliDecompress,
  brotliDecompressSync,
  constants,
  createBrotliDecompress,
} from 'node:zlib';
import { forEachInSlices } from '../../core/common';
import type { LogEvent } from '../../core/engine';
import { MATCH_FORMAT } from '../log/format';
import { type Columns, fromColumns, toColumns } from './columns';
import { isDeflated, packJson, unpackJson } from './packed-json';

// An archived log counts each `at` from the event before. An ordinary log is stored as columns, by `packJson`. A long
// one, and any from before release 0.3.0, is one JSON event a line, compressed with Brotli, which can be read as a
// stream. Brotli's first byte gives its window size, and with ours it is never the one that `packJson` starts with.

/** Packing or unpacking this many at once takes a few milliseconds, and they fit in one piece of a read. */
const MOST_EVENTS_IN_COLUMNS = 1_500;
const EVENTS_A_PAGE = 100;

const [compress, decompress] = [promisify(brotliCompress), promisify(brotliDecompress)];

/** Text is encoded and decoded this much at a time, about 100 events, so that the event loop is never held. */
const CHUNK_SIZE = 16_384;

/** Each chunk is decompressed in the thread pool, which has a cost. This size fits an ordinary log in one chunk. */
const UNPACKED_AT_ONCE = 131_072;

/** Whole, or in any number of pieces. */
type Packed = Uint8Array | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export async function packLog(events: readonly LogEvent[]): Promise<Uint8Array<ArrayBuffer>> {
  const relative = (event: LogEvent, index: number): LogEvent => ({
    ...event,
    at: event.at - (events[index - 1]?.at ?? 0),
  });
  if (events.length <= MOST_EVENTS_IN_COLUMNS) return packJson(toColumns(events.map(relative)));
  const chunks: Buffer[] = [];
  let lines = '';
  const add = (event: LogEvent, index: number): void => {
    const line = JSON.stringify(relative(event, index));
    lines += index === 0 ? line : `\n${line}`;
    if (lines.length < CHUNK_SIZE) return;
    chunks.push(Buffer.from(lines));
    lines = '';
  };
  await forEachInSlices(events, add, nextTurn);
  const text = Buffer.concat([...chunks, Buffer.from(lines)]);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_SIZE_HINT]: text.length };
  return new Uint8Array(await compress(text, { params }));
}

function nullIfTooLarge(error: unknown): null {
  if ((error as { code?: unknown }).code === 'ERR_BUFFER_TOO_LARGE') return null;
  throw error;
}

/** Unpacks a short log on this thread, which is quicker than handing it to the thread pool. Null for a longer log. */
function unpackIfShort(packed: Uint8Array): Buffer | null {
  try {
    return brotliDecompressSync(packed, { maxOutputLength: UNPACKED_AT_ONCE });
  } catch (error) {
    return nullIfTooLarge(error);
  }
}

/** Whether a log is stored as lines, and has more text than this. It decompresses no further. */
export async function unpacksToMoreThan(packed: Uint8Array, bytes: number): Promise<boolean> {
  if (isDeflated(packed)) return false;
  const options = { maxOutputLength: bytes, chunkSize: UNPACKED_AT_ONCE };
  const text = unpackIfShort(packed) ?? (await decompress(packed, options).catch(nullIfTooLarge));
  return !text || text.length > bytes;
}

function textOf(packed: Packed): Iterable<string> | AsyncIterable<string> {
  const short = packed instanceof Uint8Array && unpackIfShort(packed);
  if (short) return [short.toString()];
  const text = createBrotliDecompress({ chunkSize: UNPACKED_AT_ONCE });
  // A failure on either side destroys the decoder, and so is thrown to its reader.
  if (packed instanceof Uint8Array) text.end(packed);
  else pipeline(Readable.from(packed), text, () => undefined);
  return text.setEncoding('utf8');
}

async function* linesOf(packed: Packed): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const chunk of textOf(packed)) {
    // The stream hands over all that it has buffered, which can be many chunks.
    for (let start = 0; start < chunk.length; start += CHUNK_SIZE) {
      const lines = (unfinished + chunk.slice(start, start + CHUNK_SIZE)).split('\n');
      unfinished = lines.pop() ?? '';
      yield lines;
    }
  }
  yield [unfinished];
}

async function* storedPages(packed: Packed): AsyncGenerator<unknown[]> {
  if (packed instanceof Uint8Array && isDeflated(packed)) {
    const events = fromColumns(unpackJson(packed) as Columns);
    while (events.length > 0) yield events.splice(0, EVENTS_A_PAGE);
  } else {
    for await (const lines of linesOf(packed)) yield lines.map((line): unknown => JSON.parse(line));
  }
}

/** A log's events, a few at a time. */
export async function* unpackPages(packed: Packed, version: number): AsyncGenerator<LogEvent[]> {
  MATCH_FORMAT.assertReadable(version);
  let at = 0;
  for await (const page of storedPages(packed)) {
    yield page.map((stored) => {
      const event = MATCH_FORMAT.upcast<LogEvent>('event', version, stored);
      return Object.assign(event, { at: (at += event.at) });
    });
  }
}

export async function unpackLog(packed: Uint8Array, version: number): Promise<LogEvent[]> {
  const events: LogEvent[] = [];
  for await (const page of unpackPages(packed, version)) events.push(...page);
  return events;
}
