import { pipeline, Readable, type Transform } from 'node:stream';
import { constants, createBrotliCompress, createGzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';

/** Best first. Streams compress in the thread pool, so the event loop only hands them text. */
const ENCODERS: Readonly<Record<string, () => Transform>> = {
  br: () =>
    createBrotliCompress({
      params: { [constants.BROTLI_PARAM_QUALITY]: 4, [constants.BROTLI_PARAM_LGWIN]: 18 },
    }),
  gzip: () => createGzip({ level: 4 }),
};

/** The encoding that an Accept-Encoding header likes best, if it accepts one of ours. */
export function chooseEncoding(header = ''): string | undefined {
  const weights = new Map(
    header.split(',').map((part) => {
      const [name = '', weight = '1'] = part.toLowerCase().split(/;\s*q\s*=/);
      return [name.trim(), Number(weight)];
    }),
  );
  const weightOf = (name: string): number => weights.get(name) ?? weights.get('*') ?? 0;
  return Object.keys(ENCODERS)
    .filter((name) => weightOf(name) > 0)
    .sort((a, b) => weightOf(b) - weightOf(a))[0];
}

/** A body that is made only as fast as the client reads it, compressed if the client accepts that. */
export function bodyOf(chunks: AsyncIterable<string>, reply: FastifyReply): Readable {
  const text = Readable.from(chunks, { objectMode: false });
  // Fastify answers HEAD at once, and would then read the whole body into the void.
  reply.raw.once('close', () => text.destroy());
  const encoding = chooseEncoding(reply.request.headers['accept-encoding']);
  const encoder = encoding && ENCODERS[encoding]?.();
  if (!encoder) return text;
  void reply.header('Content-Encoding', encoding);
  // A failure destroys the encoder too, and Fastify hears of it there.
  return pipeline(text, encoder, () => undefined);
}
