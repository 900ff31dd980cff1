import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newGuest, post } from '../../../harness/api/rest';
import { inParallel } from '../../support/parallel';
import { Party } from '../../support/party';
import { ProbedServer } from '../../support/probed-server';
import type { Stores } from '../../support/stores';
import { type Deals, DEALT_SEQ, RULE_CHANGES, type Script, SEATS } from '../script';
import type { Protocol } from '../table';
import { type Contestant, type Deployment, lastSeq } from './contestant';
import { encodeFrame, readFrame } from './frames';

// The built service, through its public API, with only RATE_LIMITS=off. Beyond what the peers do, it signs
// every socket in, measures its round trips, runs the clocks, arbitrates slaps, and appends each event to
// Redis before it sends it.

interface FilledLobby {
  lobbyId: string;
  tokens: string[];
}

/** Four new guests in a lobby. It is public, so that its match is in the export. */
async function fillLobby(url: string, { deal }: Script): Promise<FilledLobby> {
  const tokens = await inParallel(SEATS, () => newGuest(url), 1);
  const [host = '', ...others] = tokens;
  const { id } = await post<{ id: string }>(`${url}/v1/lobbies`, host, {
    deal,
    rules: RULE_CHANGES,
    visibility: 'public',
  });
  for (const token of others) await post(`${url}/v1/lobbies/${id}/join`, token);
  return { lobbyId: id, tokens };
}

function jsonProtocol(port: number, matchId: string, token: string | undefined): Protocol {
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

async function playWholeMatch(url: string): Promise<number> {
  const party = new Party(url);
  const eachSeat = (step: (seat: number) => Promise<void>): Promise<unknown> => inParallel(SEATS, step, 1);
  await eachSeat((seat) => party.signIn(seat));
  await eachSeat((seat) => party.connect(seat));
  await eachSeat((seat) => (seat === 0 ? party.createLobby() : party.joinLobby(seat)));
  await party.startLobby();
  await party.awaitSeats();
  await eachSeat((seat) => party.getReady(seat));
  await party.awaitDeal();
  const cards = await party.play();
  await party.finish();
  party.close();
  return cards;
}

async function start(
  command: string,
  stores: Stores,
  which: 'original' | 'copy',
  nodeCount: number,
  lobbies: FilledLobby[],
  protocolOf = jsonProtocol,
): Promise<Deployment> {
  const opened = await stores.open(which);
  const { env, pids } = opened;
  const nodes: ProbedServer[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(nodes.map((node) => node.stop()));
    await opened.stop();
  };
  try {
    while (nodes.length < nodeCount) nodes.push(await ProbedServer.start(command, env));
  } catch (error) {
    await stop();
    throw error;
  }
  // Matches take turns among the nodes, and so do the seats of each.
  const portOf = (turn: number): number => nodes[turn % nodeCount]?.port ?? NaN;
  const open: Deployment['open'] = async ({ script }, slot = -1) => {
    const url = nodes[Math.abs(slot) % nodeCount]?.url ?? '';
    const { lobbyId, tokens } = lobbies[slot] ?? (await fillLobby(url, script));
    const { id } = await post<{ id: string }>(`${url}/v1/lobbies/${lobbyId}/start`, tokens[0] ?? null);
    return (place) => protocolOf(portOf(place), id, tokens[place]);
  };
  return {
    nodes,
    stores: pids,
    open,
    compact: () => opened.compact(),
    playWholeMatch: () => playWholeMatch(nodes[0]?.url ?? ''),
    archived: () => opened.archived(),
    stop,
  };
}

/** What the lobbies of an earlier run must share with this one's to be of use. */
function fingerprintOf(command: string, deals: Deals, slots: number): string {
  const prisma = join(command, '../../../prisma');
  const hash = createHash('sha256').update(readdirSync(join(prisma, 'migrations')).join());
  hash.update(readFileSync(join(prisma, 'schema.prisma')));
  for (let slot = 0; slot < slots; slot++)
    hash.update(JSON.stringify([deals.of(slot).deal, deals.of(slot).rules]));
  return hash.digest('hex');
}

/** Fills `slots` lobbies in the original database, with the build that `command` runs. */
export async function fillLobbies(
  command: string,
  stores: Stores,
  deals: Deals,
  slots: number,
): Promise<FilledLobby[]> {
  const file = join(stores.dataDir, 'lobbies.json');
  if (existsSync(file)) {
    const { fingerprint, lobbies } = JSON.parse(readFileSync(file, 'utf8')) as {
      fingerprint: string;
      lobbies: FilledLobby[];
    };
    if (lobbies.length >= slots && fingerprint === fingerprintOf(command, deals, lobbies.length))
      return lobbies;
    rmSync(file);
  }
  const deployment = await start(command, stores, 'original', 1, []);
  const url = deployment.nodes[0]?.url ?? '';
  const lobbies = await inParallel(slots, (slot) => fillLobby(url, deals.of(slot))).finally(() =>
    deployment.stop(),
  );
  writeFileSync(file, JSON.stringify({ fingerprint: fingerprintOf(command, deals, slots), lobbies }));
  return lobbies;
}

/** One build of the service. Each trial starts its matches in a copy of the database that has the lobbies. */
export function service(
  command: string,
  stores: Stores,
  lobbies: FilledLobby[],
  protocolOf = jsonProtocol,
): Contestant {
  return (nodeCount) => start(command, stores, 'copy', nodeCount, lobbies, protocolOf);
}
