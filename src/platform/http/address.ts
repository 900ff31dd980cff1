import type { IncomingMessage } from 'node:http';

/**
 * The client's address, for REST and sockets alike. Each trusted proxy adds its peer to the end of
 * X-Forwarded-For; whatever stands before those entries is the client's own word.
 */
export function addressOf(request: IncomingMessage, trustedProxies: number): string {
  const peer = request.socket.remoteAddress ?? 'unknown';
  const forwarded = request.headers['x-forwarded-for'];
  if (trustedProxies === 0 || !forwarded) return peer;
  const hops = String(forwarded).split(',');
  return (hops.at(-trustedProxies) ?? hops[0])?.trim() || peer;
}
