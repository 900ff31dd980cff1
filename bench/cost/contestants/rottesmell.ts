import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND } from '../../../test/support/process';
import { inParallel } from '../../support/parallel';
import { post } from '../../support/rest';
import { DEALT_SEQ, type Deals, type Script, SEATS } from '../script';
import { ProbedServer } from '../probed-server';
import type { Dialect } from '../table';
import { type Contestant, lastSeq, type Venue } from './contestant';
import { encodeFrame, readFrame } from './frames';
import type { Stores } from './stores';

// The built service, through its public API, with only RATE_LIMITS=off. Beyond what the peers do, it signs
// every socket in, measures its round trips, runs the clocks, arbitrates slaps, and appends each event to
// Redis before it sends it.

const ROOT = join(__dirname, '../../..');

interface Party {
  lobbyId: string;
  tokens: string[];
}

/** Four new guests in a lobby. It is public, so that its match is in the export. */
async function gather(url: string, { deal, rules }: Script): Promise<Party> {
  const guest = async (): Promise<string> =>
    (await post<{ token: string }>(`${url}/v1/auth/guest`, null)).token;
  const tokens = await inParallel(SEATS, guest, 1);
  const [host = '', ...others] = tokens;
  const { id } = await post<{ id: string }>(`${url}/v1/lobbies`, host, { deal, rules, visibility: 'public' });
  for (const token of others) await post(`${url}/v1/lobbies/${id}/join`, token);
  return { lobbyId: id, tokens };
}

function dialectOf(port: number, matchId: string, token: string | undefined): Dialect {
  let dealt = false;
  return {
    port,
    path: '/v1/ws',
    matchId,
    token,
    opened({ socket }) {
      socket.send(JSON.stringify({ event: 'subscribe', data: { matchId, after: 0 } }));
      if (token) socket.send(JSON.stringify({ event: 'ready', data: { matchId } }));
    },
    read(payload, reader) {
      readFrame(payload, reader);
      if (dealt || lastSeq(payload.toString('latin1')) !== DEALT_SEQ) return;
      dealt = true;
      reader.joined();
    },
    encode: (move, index) => encodeFrame(matchId, move, index),
  };
}

async function start(
  stores: Stores,
  which: 'original' | 'copy',
  nodeCount: number,
  parties: Party[],
): Promise<Venue> {
  const opened = await stores.open(which);
  const { env, pids } = opened;
  const nodes: ProbedServer[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(nodes.map((node) => node.stop()));
    await opened.stop();
  };
  try {
    while (nodes.length < nodeCount) nodes.push(await ProbedServer.start(COMMAND, env));
  } catch (error) {
    await stop();
    throw error;
  }
  // Matches take turns among the nodes, and so do the seats of each.
  const portOf = (turn: number): number => nodes[turn % nodeCount]?.port ?? NaN;
  const open: Venue['open'] = async ({ script }, slot = -1) => {
    const url = nodes[Math.abs(slot) % nodeCount]?.url ?? '';
    const { lobbyId, tokens } = parties[slot] ?? (await gather(url, script));
    const { id } = await post<{ id: string }>(`${url}/v1/lobbies/${lobbyId}/start`, tokens[0] ?? null);
    return (place) => dialectOf(portOf(place), id, tokens[place]);
  };
  return { nodes, stores: pids, open, compact: () => opened.compact(), stop };
}

/** What the lobbies of an earlier run must share with this one's to be of use. */
function fingerprintOf(deals: Deals, slots: number): string {
  const hash = createHash('sha256').update(readdirSync(join(ROOT, 'prisma/migrations')).join());
  hash.update(readFileSync(join(ROOT, 'prisma/schema.prisma')));
  for (let slot = 0; slot < slots; slot++)
    hash.update(JSON.stringify([deals.of(slot).deal, deals.of(slot).rules]));
  return hash.digest('hex');
}

async function filledLobbies(stores: Stores, deals: Deals, slots: number): Promise<Party[]> {
  const file = join(stores.dataDir, 'parties.json');
  if (existsSync(file)) {
    const { fingerprint, parties } = JSON.parse(readFileSync(file, 'utf8')) as {
      fingerprint: string;
      parties: Party[];
    };
    if (parties.length >= slots && fingerprint === fingerprintOf(deals, parties.length)) return parties;
    rmSync(file);
  }
  const venue = await start(stores, 'original', 1, []);
  const url = venue.nodes[0]?.url ?? '';
  const parties = await inParallel(slots, (slot) => gather(url, deals.of(slot))).finally(() => venue.stop());
  writeFileSync(file, JSON.stringify({ fingerprint: fingerprintOf(deals, slots), parties }));
  return parties;
}

/** Fills `slots` lobbies once. Each trial then starts its matches in a copy of that database. */
export async function prepareRottesmell(stores: Stores, deals: Deals, slots: number): Promise<Contestant> {
  const parties = await filledLobbies(stores, deals, slots);
  return (nodeCount) => start(stores, 'copy', nodeCount, parties);
}
