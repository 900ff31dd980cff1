import { once } from 'node:events';
import { createServer, connect, type AddressInfo } from 'node:net';
import { WebSocket, WebSocketServer } from 'ws';
import { startMatch } from '../../../harness/api/lobby';
import { FAST } from '../../../harness/api/play';
import { Socket } from '../../../harness/api/socket';
import { eventually } from '../../../harness/eventually';
import { useNode } from '../../../harness/servers/app';
import { Client, type ClientOptions } from '../../../src/client';
import { COMPACT_PROTOCOL, SLAP_RULES } from '../../../src/core/wire';
import { SIZES } from '../../../src/infra';
import { actorOn, DEAL, insist, seqsOf, tableOn, upTo, useClusters } from '../../support/cluster';
import { autoplay, seat } from '../../support/sdk';

const node = useNode();
const cluster = useClusters();
const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const openCompact = (who: Parameters<typeof Socket.open>[0]) => Socket.open(who, { compact: true });

const cleanUps: (() => unknown)[] = [];
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

describe('the handshake', () => {
  it.each([
    [[], '', false],
    [['chat', 'other'], 'chat', false],
    [['rottesmell.compact.v2'], 'rottesmell.compact.v2', false],
    [['rottesmell.json', COMPACT_PROTOCOL], COMPACT_PROTOCOL, true],
  ])('that offers %j gets "%s"', async (offered, agreed, binary) => {
    const ws = new WebSocket(`${node.url.replace('http', 'ws')}/v1/ws`, offered);
    cleanUps.push(() => ws.terminate());
    await once(ws, 'open');
    ws.send('{"event":"ping","id":1}');
    const [, isBinary] = await once(ws, 'message');
    expect([ws.protocol, isBinary]).toEqual([agreed, binary]);
  });
});

describe('a compact socket', () => {
  it('gets what JSON gets: from another node, through a takeover, and from the log', async () => {
    const {
      nodes: [owner, heir],
    } = await cluster(2);
    const { second, matchId, lay } = await tableOn(owner, [heir, heir], { idleLimitMs: 600_000 });
    const [early, late] = [await openCompact(heir.api), await openCompact(heir.api)];
    await early.send('subscribe', { matchId, after: 0 });
    for (const number of upTo(3)) await lay(number);
    owner.redis.silence();
    await eventually(() => expect(actorOn(heir, matchId)).toBeDefined());
    owner.redis.mend();
    await lay(4);
    await insist(late, 'subscribe', { matchId, after: 0 });
    for (const number of upTo(7, 5)) await lay(number);
    await second.send('resign', { matchId });
    const { seq } = await second.seen('match.ended');
    for (const socket of [early, late]) await socket.seen('match.ended');

    expect(seqsOf(second)).toEqual(upTo(seq));
    expect([early.events, late.events]).toEqual([second.events, second.events]);
  });

  it("may name a match by its number, even after the match's end", async () => {
    const [ada, bo] = [await node.api.guest(), await node.api.guest()];
    const { id: matchId } = await startMatch([ada, bo], { deal: DEAL, rules: FAST });
    const socket = await openCompact(ada);
    await socket.send('subscribe', { matchId });
    for (const player of [ada, bo]) await player.post(`/v1/matches/${matchId}/ready`);
    expect(await socket.acked('play', { matchId: 1, number: 1 })).toEqual({ number: 1 });
    await socket.acked('resign', { matchId: 1 });
    await socket.seen('match.ended');
    expect((await socket.refused('slap', { matchId: 1, number: 1 })).code).toBe('match_ended');
    expect(await socket.refused('slap', { matchId: 2, number: 1 })).toMatchObject({
      code: 'invalid_request',
      errors: [{ field: 'matchId', detail: expect.stringContaining('not the number of a match') }],
    });
  });

  it.each([
    ['nothing', hex(''), 'it is empty'],
    ['JSON', Buffer.from('{"event":"ping"}'), 'it is JSON, which goes in a text frame'],
    ['a map', hex('80'), 'must be a MessagePack array: [event, id, data]'],
    ['two values', hex('93 07 c0 80 01'), 'more bytes follow'],
    ['an array that claims 4 billion items', hex('dd ffffffff'), 'it ends in the middle of a value'],
    ['a text that claims 4 GB', hex('93 db ffffffff 41'), 'it ends in the middle of a value'],
    ['4,000 arrays in each other', hex(`${'91'.repeat(4_000)}c0`), 'nested too deep'],
    ['data 10 deep', hex(`93 07 c0 ${'81a178'.repeat(10)} 01`), 'nested more than 8 deep'],
    [
      "one of msgpackr's records",
      hex('93 07 c0 d47240 91a178 01'),
      'byte 3 starts binary data or an extension',
    ],
    ['binary data', hex('93 07 c0 c40141'), 'binary data'],
    ['text that is not UTF-8', hex('93 a1ff c0 80'), 'the text at byte 1 is not UTF-8'],
    ['an unknown command', hex('93 63 c0 80'), 'event must be one of'],
    ['an unknown field', hex('93 07 c0 81 63 01'), '99 is not a known field'],
    ['the field __proto__', hex('93 07 c0 81 a95f5f70726f746f5f5f 80'), '__proto__ is not a known field'],
    ['an id that is a list', hex('93 07 90 80'), 'id must be a number'],
  ])('that sends %s is told why not, and goes on', async (_, bytes, why) => {
    const socket = await openCompact(node.api);
    socket.ws.send(bytes);
    expect(await socket.seen('error')).toMatchObject({
      code: 'invalid_request',
      detail: expect.stringContaining(why),
    });
    await socket.send('ping', {});
  });

  it('is closed for a frame that is too big', async () => {
    const socket = await openCompact(node.api);
    socket.write('auth', { token: 'x'.repeat(SIZES.frameBytes) });
    expect(await socket.closed).toBe(1009);
  });
});

describe('the SDK', () => {
  /** A proxy to the node, which notes the subprotocol of each socket that it passes on. */
  async function proxy({ dropsSubprotocols = false } = {}) {
    const agreed: string[] = [];
    const server = createServer((near) => {
      const far = connect(Number(new URL(node.url).port), '127.0.0.1');
      near.on('data', (bytes) => {
        const text = bytes.toString('latin1');
        far.write(dropsSubprotocols ? text.replace(/^Sec-WebSocket-Protocol:.*\r\n/im, '') : text, 'latin1');
      });
      far.on('data', (bytes) => {
        const text = bytes.toString('latin1');
        if (text.startsWith('HTTP/1.1 101')) agreed.push(/Protocol: (\S+)/.exec(text)?.[1] ?? 'none');
      });
      far.pipe(near);
      for (const end of [near, far])
        end.on('error', () => undefined).on('close', () => [near.destroy(), far.destroy()]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(() => server.close());
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, agreed };
  }

  function clientAt(url: string, options: ClientOptions = {}) {
    const client = new Client(url, options);
    cleanUps.push(() => client.close());
    return client;
  }

  it('shows the same match with compact frames, without them, and behind a proxy that drops them', async () => {
    const proxies = [await proxy(), await proxy(), await proxy({ dropsSubprotocols: true })];
    const clients = proxies.map(({ url }, index) => clientAt(url, index === 1 ? { compact: false } : {}));
    for (const client of clients) await client.guest();
    const rules = { ...FAST, slapRules: [...SLAP_RULES], cardLimit: 60 };
    const matchId = await seat(clients, { rules });
    const tables = await Promise.all(clients.map((client) => client.table(matchId)));
    const seen = tables.map((table) => autoplay(table));
    await eventually(() =>
      expect(seen.map((events) => events.at(-1)?.event)).toEqual(Array(3).fill('match.ended')),
    );

    expect(proxies.map(({ agreed }) => agreed.at(-1))).toEqual([COMPACT_PROTOCOL, 'none', 'none']);
    expect(seen[0]!.length).toBeGreaterThan(20);
    expect([seen[0], seen[2]]).toEqual([seen[1], seen[1]]);
  });

  it('speaks JSON to a server that agrees to the first subprotocol without knowing it, as 0.2.0 does', async () => {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    cleanUps.push(() => server.close());
    server.on('connection', (ws) =>
      ws.on('message', (bytes: Buffer) => {
        const { id } = JSON.parse(bytes.toString());
        ws.send(JSON.stringify({ event: 'ack', id, data: { user: { id: 'usr_1' } } }));
      }),
    );
    await once(server, 'listening');
    const client = clientAt(`127.0.0.1:${(server.address() as AddressInfo).port}`, { token: 'any' });
    await client.connect();
    expect(client.status).toBe('online');
  });
});
