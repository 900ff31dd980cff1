import { chooseNode } from '../../src/live/cluster/placement';

/** Nodes a, b, c… with these numbers of matches. `a` asks. */
function choose(matchCounts: number[], players: Record<string, number>, strained = '') {
  const nodes = matchCounts.map((matchCount, index) => {
    const nodeId = 'abcd'.charAt(index);
    return { nodeId, matchCount, strained: strained.includes(nodeId) };
  });
  return chooseNode(nodes, 'a', new Map(Object.entries(players)));
}

describe('a new match', () => {
  it('goes to the node with most of its players, though others have fewer matches', () => {
    expect(choose([100, 130, 100], { a: 1, b: 2, c: 1 })).toBe('b');
  });

  it('goes to the lighter of two nodes with as many, and stays with the asking node if they are alike', () => {
    expect(choose([0, 30, 20], { b: 1, c: 1 })).toBe('c');
    expect(choose([105, 100], { a: 2, b: 2 })).toBe('a');
    expect(choose([130, 100], { a: 2, b: 2 })).toBe('b');
  });

  it('goes by the number of matches if nobody has a socket', () => {
    expect(choose([5, 2, 3], {})).toBe('b');
  });

  it('passes over a node that is strained, far fuller than the rest, or gone', () => {
    expect(choose([10, 10, 10], { b: 3, c: 1 }, 'b')).toBe('c');
    expect(choose([100, 171, 100], { b: 3, c: 1 })).toBe('c');
    expect(choose([10, 10], { b: 1, d: 3 })).toBe('b');
  });

  it('is not sent away from its players to a node that has just joined', () => {
    expect(choose([1000, 1000, 1000, 0], { b: 2 })).toBe('b');
  });

  it('still gets a node if all are strained, or none is known', () => {
    expect(choose([10, 10], { b: 2 }, 'ab')).toBe('b');
    expect(choose([], {})).toBe('a');
  });
});
