/**
 * The URLs in a list such as `redis://:secret@a:6379, b:6379`. An address without a scheme takes all else from the
 * first. Throws if one is malformed.
 */
export function redisUrlsOf(list: string): [URL, ...URL[]] {
  const [head = '', ...rest] = list.split(',').map((part) => part.trim());
  const first = new URL(head);
  const others = rest
    .filter(Boolean)
    .map((part) => new URL(part.includes('://') ? part : `${first.protocol}//${part}`));
  return [first, ...others];
}
