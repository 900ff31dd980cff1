import type { FastifyReply } from 'fastify';
import type { Limits } from '../limits';
import type { Logger } from '../logger';

/** An answer that moves slower than this gives its place up. An idle timeout would let a trickle keep it. */
export const SLOWEST = { bytes: 65_536, inMs: 60_000 };

/**
 * Takes one of the node's places for exports, until the answer is over. Anyone may export the feed, so it
 * has places of its own, and cannot keep users from their data.
 */
export function holdExportPlace(
  limits: Limits,
  places: 'feedExportsOfNode' | 'personalExportsOfNode',
  reply: FastifyReply,
): void {
  const { socket } = reply.request.raw;
  if (socket.destroyed) return;
  const release = limits.hold(places, '');
  let sentBefore = socket.bytesWritten;
  const watch = setInterval(() => {
    if (socket.bytesWritten - sentBefore < SLOWEST.bytes) socket.destroy();
    sentBefore = socket.bytesWritten;
  }, SLOWEST.inMs).unref();

  let held = true;
  const end = (): void => {
    clearInterval(watch);
    socket.off('close', end);
    if (held) release();
    held = false;
  };
  reply.raw.once('close', end);
  // A pipelined answer that still waits for its turn is never told that the connection has closed.
  socket.once('close', end);
}

/**
 * What a generator of a body throws on. The status has been sent, so the connection is cut, and the reader
 * cannot take a part for the whole. A reader that goes away arrives here too, and is no fault to log.
 */
export function streamFailure(logger: Logger, error: unknown): unknown {
  const closedEarly = (error as { code?: unknown } | null)?.code === 'ERR_STREAM_PREMATURE_CLOSE';
  return closedEarly ? error : logger.problemFor(error);
}
