import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';

/**
 * The address that a client's limits are counted under, for REST and sockets alike. Each trusted proxy adds its
 * peer to the end of X-Forwarded-For; whatever stands before those entries is the client's own word.
 */
export function addressOf(request: IncomingMessage, trustedProxies: number): string {
  const peer = request.socket.remoteAddress ?? 'unknown';
  const forwarded = request.headers['x-forwarded-for'];
  if (trustedProxies === 0 || !forwarded) return networkOf(peer);
  const hops = String(forwarded).split(',');
  return networkOf((hops.at(-trustedProxies) ?? hops[0])?.trim() || peer);
}

/** An IPv6 client is free to pick any address in its /64, so that counts as one. IPv4 stays whole. */
export function networkOf(given: string): string {
  // Some proxies add the client's port, which changes with every connection.
  const address = /^\[(.+)\](?::\d+)?$/.exec(given)?.[1] ?? given.replace(/^([\d.]+):\d+$/, '$1');
  if (!address.includes(':') || !isIPv6(address)) return address;
  const groups = groupsOf(address);
  if (groups.slice(0, 6).join(':') !== '0:0:0:0:0:ffff') return `${groups.slice(0, 4).join(':')}::/64`;
  const words = groups.slice(6).map((group) => parseInt(group, 16));
  return words.flatMap((word) => [word >> 8, word & 0xff]).join('.');
}

/** All eight groups. The URL parser settles letter case, leading zeros and a dotted tail. */
function groupsOf(address: string): string[] {
  const canonical = new URL(`http://[${address.replace(/%.*/, '')}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split('::').map((part) => (part ? part.split(':') : []));
  return [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
}
