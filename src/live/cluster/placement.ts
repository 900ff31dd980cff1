/** A node that could run a new match. */
export interface Candidate {
  nodeId: string;
  matchCount: number;
  /** It is overloaded, or has missed a renewal of its lease. */
  strained: boolean;
}

/** How many of a match's players have a socket on each node, by its id. */
export type PlayersByNode = ReadonlyMap<string, number>;

/** A node with more matches than this, beside the mean of the others, gets none for the sake of its sockets. */
const FAR_FULLER = { times: 1.5, plus: 20 };

/** Those that meet the condition, or all if none does. */
function preferring(nodes: readonly Candidate[], isGood: (node: Candidate) => boolean): readonly Candidate[] {
  const good = nodes.filter(isGood);
  return good.length > 0 ? good : nodes;
}

/**
 * The node to run a new match: the one with most of its players, since the others' commands and frames must be
 * forwarded. Among equals it is the asking node, which saves a hop, unless another has clearly fewer matches.
 */
export function chooseNode(live: readonly Candidate[], ownId: string, players: PlayersByNode): string {
  const healthy = preferring(live, ({ strained }) => !strained);
  const total = healthy.reduce((sum, { matchCount }) => sum + matchCount, 0);
  const withRoom = preferring(healthy, ({ matchCount }) => {
    const meanOfOthers = (total - matchCount) / (healthy.length - 1);
    return matchCount <= meanOfOthers * FAR_FULLER.times + FAR_FULLER.plus;
  });
  const playersOn = ({ nodeId }: Candidate): number => players.get(nodeId) ?? 0;
  const most = Math.max(...withRoom.map(playersOn));
  const nearest = withRoom.filter((node) => playersOn(node) === most);
  const [lightest] = nearest.toSorted((a, b) => a.matchCount - b.matchCount);
  if (!lightest) return ownId;
  const own = nearest.find(({ nodeId }) => nodeId === ownId);
  return own && own.matchCount <= lightest.matchCount * 1.1 + 1 ? ownId : lightest.nodeId;
}
