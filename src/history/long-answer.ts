import type { FastifyReply } from 'fastify';
import type { Limits } from '../platform/limits';
import type { Log } from '../platform/log';

/** A reader that takes nothing for this long gives its place up. */
const STALL_MS = 60_000;

/** Takes one of the node's places for exports, until the answer is over. */
export function holdExportPlace(limits: Limits, reply: FastifyReply): void {
  const release = limits.hold('exportsOfNode', '');
  if (reply.raw.closed) release();
  else reply.raw.once('close', release).setTimeout(STALL_MS, () => reply.raw.destroy());
}

/**
 * What a generator of a body throws on. The status has been sent, so the connection is cut, and the reader
 * cannot take a part for the whole. A reader that goes away arrives here too, and is no fault to log.
 */
export function streamFailure(log: Log, error: unknown): unknown {
  const closedEarly = (error as { code?: unknown } | null)?.code === 'ERR_STREAM_PREMATURE_CLOSE';
  return closedEarly ? error : log.problemFor(error);
}
