import { join } from 'node:path';
import { startFlags } from '../../../harness/servers/process';
import { ProbedServer } from '../../support/probed-server';
import type { Written } from '../../support/stores';
import type { Protocol, Table } from '../table';

export const CONTESTANTS = [
  'compact',
  'rottesmell',
  'release',
  'floor',
  'colyseus',
  'colyseus-default',
  'boardgame',
] as const;
export type ContestantName = (typeof CONTESTANTS)[number];

/** Today's build with compact frames and with JSON, and the last release. */
export const OURS: readonly ContestantName[] = ['compact', 'rottesmell', 'release'];

/** A contestant, freshly started for one trial. */
export interface Deployment {
  nodes: ProbedServer[];
  /** Process ids. */
  stores: { redis?: number; postgres?: number };
  /**
   * Makes the table's match, and gives the protocol for each place at it: seats from 0, and then spectators.
   * `slot` is the table's number among the ordinary deals, if it plays one of those.
   */
  open(table: Table, slot?: number): Promise<(place: number) => Protocol | Promise<Protocol>>;
  /** Has Redis rewrite its append-only file now, as it does by itself when the file has grown. */
  compact?(): Promise<void>;
  /** Takes four new players through a match that the server shuffles, and gives the number of cards laid. */
  playWholeMatch?(): Promise<number>;
  /** Waits until every ended match is archived and counted, and gives what PostgreSQL has written so far. */
  archived?(): Promise<Written>;
  stop(): Promise<void>;
}

export type Contestant = (nodeCount: number) => Promise<Deployment>;

/** One of the servers in ../servers, with the same V8 flags as ours. */
export function peer(
  file: string,
  open: (server: ProbedServer, table: Table) => ReturnType<Deployment['open']>,
): Contestant {
  return async () => {
    const server = await ProbedServer.start(join(__dirname, '../servers', file), {}, startFlags());
    return {
      nodes: [server],
      stores: {},
      open: (table) => open(server, table),
      stop: () => server.stop(),
    };
  };
}

/** The last `seq` in a JSON text, or 0. */
export function lastSeq(text: string): number {
  const at = text.lastIndexOf('"seq":');
  return at < 0 ? 0 : parseInt(text.slice(at + 6, at + 14));
}
