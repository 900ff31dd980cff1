import { isUtf8 } from 'node:buffer';

// msgpackr cannot be told to refuse its own extensions, which build classes and regular expressions, and it limits
// no nesting. So a client's bytes are checked first. The formats are those of the MessagePack specification.

type Kind = 'scalar' | 'text' | 'array' | 'map';

/** By first byte, the formats that more bytes follow: a scalar's value, or the length of any other kind. */
// prettier-ignore
const LONG_FORMATS: Readonly<Record<number, [kind: Kind, bytes: number]>> = {
  0xca: ['scalar', 4], 0xcb: ['scalar', 8],
  0xcc: ['scalar', 1], 0xcd: ['scalar', 2], 0xce: ['scalar', 4], 0xcf: ['scalar', 8],
  0xd0: ['scalar', 1], 0xd1: ['scalar', 2], 0xd2: ['scalar', 4], 0xd3: ['scalar', 8],
  0xd9: ['text', 1], 0xda: ['text', 2], 0xdb: ['text', 4],
  0xdc: ['array', 2], 0xdd: ['array', 4],
  0xde: ['map', 2], 0xdf: ['map', 4],
};

const NIL_AND_BOOLEANS = [0xc0, 0xc2, 0xc3];

function assertHas(bytes: Buffer, end: number): number {
  if (end > bytes.length) throw new Error('it ends in the middle of a value');
  return end;
}

/** Gives the position after the value that starts at `at`. */
function skipValue(bytes: Buffer, at: number, depthLeft: number): number {
  let end = assertHas(bytes, at + 1);
  const first = bytes[at] ?? 0;
  if (first < 0x80 || first >= 0xe0 || NIL_AND_BOOLEANS.includes(first)) return end;

  let kind: Kind = first < 0x90 ? 'map' : first < 0xa0 ? 'array' : 'text';
  let length = first & (kind === 'text' ? 0x1f : 0x0f);
  if (first >= 0xc0) {
    const format = LONG_FORMATS[first];
    if (!format) throw new Error(`byte ${at} starts binary data or an extension, which JSON does not have`);
    [kind] = format;
    end = assertHas(bytes, end + format[1]);
    if (kind === 'scalar') return end;
    length = bytes.readUIntBE(at + 1, format[1]);
  }

  if (kind === 'text') {
    if (isUtf8(bytes.subarray(end, assertHas(bytes, end + length)))) return end + length;
    throw new Error(`the text at byte ${at} is not UTF-8`);
  }
  if (depthLeft === 0) throw new Error(`it is nested too deep at byte ${at}`);
  for (let left = kind === 'map' ? 2 * length : length; left > 0; left--)
    end = skipValue(bytes, end, depthLeft - 1);
  return end;
}

/** Throws, with the reason, unless the bytes are one whole value of the kinds that JSON has. */
export function assertPlainMessagePack(bytes: Buffer, maxDepth: number): void {
  if (bytes.length === 0) throw new Error('it is empty');
  if (skipValue(bytes, 0, maxDepth) === bytes.length) return;
  const isJson = bytes[0] === '{'.charCodeAt(0);
  throw new Error(isJson ? 'it is JSON, which goes in a text frame' : 'more bytes follow its first value');
}
