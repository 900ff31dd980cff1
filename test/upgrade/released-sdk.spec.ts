import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Sdk from '../../src/client';
import { useNode } from '../support/app';
import { eventually } from '../support/eventually';
import { buildRelease } from '../support/last-release';
import { SET_UP_TIMEOUT_MS } from './support/deployment';

const node = useNode();
const clients: Sdk.Client[] = [];
let released: typeof Sdk;

function newClient() {
  const client = new released.Client(node.url);
  clients.push(client);
  return client;
}

beforeAll(async () => {
  released = createRequire(__filename)(join(await buildRelease(), 'dist/client')) as typeof Sdk;
}, SET_UP_TIMEOUT_MS);

afterEach(() => clients.splice(0).forEach((client) => client.close()));

describe("the released SDK, on today's server,", () => {
  it('plays a lobby match to its end', async () => {
    const [host, guest] = [newClient(), newClient()];
    await Promise.all([host.guest('Ada'), guest.guest('Bo')]);
    // Seat 0 takes a double, then a challenge, then a sandwich, and so every card.
    const deal: Sdk.Card[][] = [
      ['7H', 'JS', '5H', '5D'],
      ['7S', '3C', '9C'],
    ];
    const lobby = await host.post('/v1/lobbies', {
      body: { deal, rules: { paceMs: 0, collectMs: 0, turnMs: 600_000 } },
    });
    const params = { path: { idOrCode: lobby.code } };
    await guest.post('/v1/lobbies/{idOrCode}/join', { params });
    await host.post('/v1/lobbies/{idOrCode}/start', { params });

    const tables = await Promise.all([host.nextMatch(), guest.nextMatch()]);
    for (const table of tables) {
      table.on('change', () => {
        if (table.slappable && table.seat === 0) void table.slap();
        else if (!table.slappable && table.myTurn) void table.play();
      });
      await table.ready();
    }

    for (const table of tables) {
      expect((await table.ended).result?.standings).toContainEqual(
        expect.objectContaining({ seat: 0, place: 1, cardCount: 7 }),
      );
    }
  });

  it('goes through the queue to a rated replay', async () => {
    const [kari, ola] = [newClient(), newClient()];
    await Promise.all([kari.register('kari', 'rats and cards'), ola.register('ola', 'rats and cards')]);
    const tables = await Promise.all([kari.queue('duel'), ola.queue('duel')]);
    await Promise.all(tables.map((table) => table.ready()));
    await eventually(() => expect(tables[1].match.status).toBe('playing'));
    await tables[1].resign();

    const params = { path: { matchId: (await tables[0].ended).id } };
    await eventually(async () => {
      const { match } = await kari.get('/v1/matches/{matchId}/replay', { params });
      expect(match.ratingChanges?.[tables[0].seat!]?.after).toBeGreaterThan(1500);
    });
  });
});
