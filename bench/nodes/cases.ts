import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { post } from '../../harness/api/rest';
import { type Deployment, lastSeq } from '../cost/contestants/contestant';
import { encodeFrame, readFrame } from '../cost/contestants/frames';
import { DEALT_SEQ, SEATS } from '../cost/script';
import type { Protocol } from '../cost/table';

export interface Case {
  title: string;
  nodes: number;
  /** The node that a seat's socket goes to. The request that starts the match is seat `SEATS`. */
  nodeOf: (table: number, seat: number) => number;
}

function coin(table: number, seat: number): number {
  return createHash('sha256').update(`${table} ${seat}`).digest().readUInt8() % 2;
}

export const ONE_NODE: Case = { title: 'One node', nodes: 1, nodeOf: () => 0 };

export const CASES = {
  whole: { title: 'Two nodes, no table split', nodes: 2, nodeOf: (table) => table % 2 },
  random: { title: 'Two nodes, each socket on either', nodes: 2, nodeOf: coin },
  split: { title: 'Two nodes, every table split', nodes: 2, nodeOf: (table, seat) => (table + seat) % 2 },
} satisfies Record<string, Case>;

/** Other nodes learn of a socket within 250 ms. People take far longer to start a match. */
const IN_LOBBY_MS = 400;

/** A player who waits in a lobby with a socket open, and follows the match once it is found. */
function waitingPlayer(port: number, token: string | undefined, signedIn: () => void): Protocol {
  let [matchId, dealt] = ['', false];
  return {
    port,
    path: '/v1/ws',
    token,
    read(payload, reader) {
      readFrame(payload, reader);
      if (dealt) return;
      const text = payload.toString();
      const { event, data } = JSON.parse(text) as { event: string; data: { matchId: string } };
      if (event === 'activity.updated' && text.includes('"lobby"')) signedIn();
      if (event === 'match.found') {
        matchId = data.matchId;
        reader.socket.send(JSON.stringify({ event: 'subscribe', data: { matchId, after: 0 } }));
        reader.socket.send(JSON.stringify({ event: 'ready', data: { matchId } }));
      }
      dealt = lastSeq(text) === DEALT_SEQ;
      if (dealt) reader.joined();
    },
    encode: (move, index) => encodeFrame(matchId, move, index),
  };
}

/** Opens tables with their sockets where the case has them, before each match starts. */
export function opener(
  { nodeOf }: Case,
  { nodes }: Deployment,
  lobbies: readonly { lobbyId: string; tokens: string[] }[],
): Deployment['open'] {
  return (table, slot = 0) => {
    const { lobbyId = '', tokens = [] } = lobbies[slot] ?? {};
    const start = async (): Promise<void> => {
      await sleep(IN_LOBBY_MS);
      await post(`${nodes[nodeOf(slot, SEATS)]?.url}/v1/lobbies/${lobbyId}/start`, tokens[0] ?? null);
    };
    let missing = SEATS;
    const signedIn = (): void => {
      if (--missing === 0) start().catch(({ message }: Error) => table.listener.fail(message));
    };
    return Promise.resolve((seat) =>
      waitingPlayer(nodes[nodeOf(slot, seat)]?.port ?? NaN, tokens[seat], signedIn),
    );
  };
}
