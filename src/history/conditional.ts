import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { bodyOf } from '../platform';

/** An answer that is costly to make, with a tag that is not. */
export interface Document {
  etag: string;
  type: string;
  /** Does all that can fail before it returns, so that a failure is still an ordinary error answer. */
  make(): Promise<string[]>;
}

function isKnown(etag: string, ifNoneMatch = ''): boolean {
  // The comparison is weak: a proxy that compresses may add or drop the `W/`.
  const opaque = (tag: string): string => tag.trim().replace(/^W\//, '');
  return ifNoneMatch.split(',').some((tag) => [opaque(etag), '*'].includes(opaque(tag)));
}

/** A fast reader never pushes back, and would have every chunk written in one turn of the event loop. */
async function* inTurns(chunks: readonly string[]): AsyncGenerator<string> {
  for (const chunk of chunks) {
    yield chunk;
    await nextTurn();
  }
}

/** Answers 304 if the client has this document, and else makes and sends it. */
export async function answerWith(document: Document, reply: FastifyReply): Promise<Readable | undefined> {
  const known = isKnown(document.etag, reply.request.headers['if-none-match']);
  const chunks = known ? undefined : await document.make();
  // Names in it can change, so a cache has to ask each time.
  void reply.headers({ ETag: document.etag, 'Cache-Control': 'no-cache', Vary: 'Accept-Encoding' });
  if (chunks) return bodyOf(inTurns(chunks), reply.type(`${document.type}; charset=utf-8`));
  void reply.status(304);
  return undefined;
}
