import { setTimeout as sleep } from 'node:timers/promises';
import { inParallel } from '../support/parallel';
import { rotated } from '../support/stats';
import { Party, SEATS } from './party';
import { type CpuMs, PARTS, type Side } from './side';

export const STEPS = {
  guest: 'a guest',
  socket: 'a socket',
  ticket: 'a ticket',
  seating: 'seating a table',
  create: 'a lobby: create',
  join: 'a lobby: join',
  start: 'a lobby: start',
  deal: 'four subscribe and get ready',
  plays: '300 plays, with their slaps',
  archiving: 'archiving',
  replay: 'a replay download',
};
export type Step = keyof typeof STEPS;

/** For each step, how often it was taken, and the CPU that each side spent on it. */
export type Round = Partial<Record<Step, { count: number; cpuMs: CpuMs[] }>>;

/** Called before a step, and its result after. */
export type Observer = (step: Step) => Promise<() => Promise<void>>;

const AT_ONCE = 8;

/** What a step leaves to a background job counts too: presence within 750 ms, and consumers within 500 ms. */
const SETTLE_MS: Partial<Record<Step, number>> = { socket: 800, archiving: 1_200 };

/** The parties that take the same steps at the same time, one on each side. */
type Twins = Party[];

/** Each action starts on both sides at once, and the next waits for both. So they meet the same load and noise. */
function inStep(
  tables: Twins[],
  seats: number,
  act: (party: Party, seat: number) => Promise<unknown>,
  width = AT_ONCE,
): Promise<unknown> {
  const action = (index: number): Promise<unknown> => {
    const [twins = [], seat] = [tables[index % tables.length], Math.floor(index / tables.length)];
    return Promise.all(rotated(twins, index).map((party) => act(party, seat)));
  };
  return inParallel(tables.length * seats, action, width);
}

/** Takes `count` tables through the queue, and as many through a lobby and on to a replay. */
export async function runRound(sides: Side[], count: number, observe?: Observer): Promise<Round> {
  const round: Round = {};
  const onBoth = (work: (side: Side) => Promise<void>): Promise<unknown> => Promise.all(sides.map(work));
  const measure = async (step: Step, times: number, work: () => Promise<unknown>): Promise<void> => {
    const done = await observe?.(step);
    const before = sides.map((side) => side.cpuMs());
    await work();
    await sleep(SETTLE_MS[step] ?? 0);
    const cpuMs = sides.map((side, index) => {
      const used = side.cpuMs();
      for (const part of PARTS) used[part] -= before[index]?.[part] ?? NaN;
      return used;
    });
    round[step] = { count: times, cpuMs };
    await done?.();
  };
  const newTables = (): Twins[] =>
    Array.from({ length: count }, () => sides.map(({ server }) => new Party(server.url)));
  const [queued, hosted] = [newTables(), newTables()];
  const all = [...queued, ...hosted];

  await measure('guest', all.length * SEATS, () => inStep(all, SEATS, (party, seat) => party.signIn(seat)));
  await measure('socket', all.length * SEATS, () => inStep(all, SEATS, (party, seat) => party.connect(seat)));
  await measure('create', count, () => inStep(hosted, 1, (party) => party.createLobby()));
  await measure('join', count * (SEATS - 1), () =>
    inStep(hosted, SEATS - 1, (party, guest) => party.joinLobby(guest + 1)),
  );
  await measure('start', count, async () => {
    await inStep(hosted, 1, (party) => party.startLobby());
    await inStep(hosted, 1, (party) => party.awaitSeats());
  });

  await onBoth((side) => side.holdMatcher());
  await measure('ticket', count * SEATS, () => inStep(queued, SEATS, (party, seat) => party.queue(seat)));
  await measure('seating', count, async () => {
    await onBoth((side) => side.releaseMatcher());
    await inStep(queued, 1, (party) => party.awaitSeats());
  });
  await measure('deal', all.length, async () => {
    await inStep(all, SEATS, (party, seat) => party.getReady(seat));
    await inStep(all, 1, (party) => party.awaitDeal());
  });

  await inStep(queued, SEATS, (party, seat) => party.resign(seat));
  await onBoth((side) => side.awaitArchive());
  await sleep(SETTLE_MS.archiving);

  await measure('plays', count, () => inStep(hosted, 1, (party) => party.play(), count));
  await measure('archiving', count, async () => {
    await inStep(hosted, 1, (party) => party.finish());
    await onBoth((side) => side.awaitArchive());
  });
  await measure('replay', count, () => inStep(hosted, 1, (party) => party.download()));

  for (const party of all.flat()) party.close();
  await sleep(SETTLE_MS.socket);
  return round;
}
