import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { eventually } from '../../../harness/eventually';
import { CONNECTION_LIMITS, type ConnectionLimits } from '../../../src/infra/http/connection-limits';
import { HttpServer } from '../../../src/infra/http/http-server';
import { READS_A_TURN } from '../../../src/infra/http/read-pacer';
import { HANDSHAKE, head, RawHttp } from '../../support/raw-http';

/** More than the kernel holds for a client that does not read. */
const BIG = Buffer.alloc(24 << 20, 'a');

const servers: HttpServer[] = [];
afterEach(async () => {
  jest.useRealTimers();
  RawHttp.closeAll();
  await Promise.all(servers.splice(0).map(close));
});

const close = (server: HttpServer) => new Promise<void>((resolve) => server.close(resolve));

/** `/hold` is left for the test to answer, `/big` gets BIG, and any other path gets itself. */
async function serve(limits: Partial<ConnectionLimits>, trustedProxies = 0) {
  const started: ServerResponse[] = [];
  const server = new HttpServer(
    ({ url }, answer) => {
      started.push(answer);
      if (url !== '/hold') answer.end(url === '/big' ? BIG : url);
    },
    { ...CONNECTION_LIMITS, drainMs: 600_000, ...limits },
    trustedProxies,
  );
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const connect = () => RawHttp.to(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  /** Sends a request on a new connection, and waits until the handler has it. */
  const begin = async (text: string, { reads = true } = {}) => {
    const [client, index] = [await connect(), started.length];
    if (!reads) client.socket.pause();
    client.socket.write(text);
    const response = await eventually(() => started[index] ?? Promise.reject(new Error('Not started')));
    return Object.assign(client, { response, serverSide: response.req.socket });
  };
  const ask = async (text = head('GET /')) => (await connect()).ask(text);
  return { server, started, connect, begin, ask };
}

// Node times these on a clock that cannot be faked, so the limit is short and nothing measures it.
describe('the time to send a request', () => {
  it.each([
    ['nothing', ''],
    ['part of the headers', 'GET / HTTP/1.1\r\nHo'],
    ['part of the body', `${head('POST /hold', { 'Content-Length': 9 })}{`],
  ])('ends with a 408 for a client that sends %s', async (_, text) => {
    const client = await (await serve({ requestMs: 50, checkEveryMs: 10 })).connect();
    expect((await client.ask(text)).refusal).toBe('408 request_timeout');
    await client.closed;
  });
});

describe('open connections', () => {
  it.each([
    ['connectionsOfAddress', '429 rate_limited'],
    ['connectionsOfNode', '503 unavailable'],
  ])('are refused past %s, until one closes', async (limit, expected) => {
    const { begin, ask } = await serve({ [limit]: 2 });
    const [first] = [await begin(head('GET /hold')), await begin(head('GET /hold'))];
    const { refusal, headers, text } = await ask();
    expect([refusal, headers['retry-after'], JSON.parse(text).retryAfterMs]).toEqual([expected, '1', 1_000]);
    first.socket.destroy();
    await once(first.serverSide, 'close');
    expect((await ask()).status).toBe(200);
  });

  it.each(['connectionsOfAddress', 'connectionsOfNode'])(
    'are not kept alive past half of %s',
    async (limit) => {
      const { ask } = await serve({ [limit]: 4 });
      const kept = [await ask(), await ask(), await ask()].map(({ headers }) => headers.connection);
      expect(kept).toEqual(['keep-alive', 'keep-alive', 'close']);
    },
  );

  it('include WebSockets', async () => {
    const { server, connect, ask } = await serve({ connectionsOfAddress: 1 });
    server.on('upgrade', (_, socket) =>
      socket
        .on('end', () => socket.destroy())
        .resume()
        .write('HTTP/1.1 101 Switching Protocols\r\n\r\n'),
    );
    const client = await connect();
    expect((await client.ask(head('GET /v1/ws', HANDSHAKE))).status).toBe(101);
    expect((await ask()).refusal).toBe('429 rate_limited');
  });

  it("count for a trusted proxy's clients, and not for the proxy", async () => {
    const { begin, ask } = await serve({ connectionsOfAddress: 1 }, 1);
    const from = (address: string, path = '/') => head(`GET ${path}`, { 'X-Forwarded-For': address });
    const held = await begin(from('192.0.2.1', '/hold'));
    expect((await ask(from('192.0.2.2'))).status).toBe(200);
    expect((await ask(from('192.0.2.1'))).refusal).toBe('429 rate_limited');
    held.response.end();
    await held.answer();
    expect((await ask(from('192.0.2.1'))).status).toBe(200);
  });
});

describe('pipelined requests', () => {
  const pipeline = (waiting: number) => head('GET /hold') + head('GET /next').repeat(waiting);

  it('run one at a time, in order', async () => {
    const { begin, started } = await serve({});
    const client = await begin(pipeline(31) + head('GET /last'));
    expect(started).toHaveLength(1);
    client.response.end('first');
    const texts: string[] = [];
    while (texts.length < 33) texts.push((await client.answer()).text);
    expect(texts).toEqual(['first', ...Array<string>(31).fill('/next'), '/last']);
  });

  it('cut their connection past the limit, and are not run', async () => {
    const { begin, started } = await serve({});
    const client = await begin(pipeline(33));
    await client.closed;
    expect(started).toHaveLength(1);
  });

  it("count against the node's limit until their connection closes", async () => {
    const { begin } = await serve({ pipelinedOfNode: 3 });
    const [first, second] = [await begin(pipeline(2)), await begin(pipeline(2))];
    await second.closed;
    first.socket.destroy();
    await once(first.serverSide, 'close');
    expect((await begin(pipeline(3))).serverSide.destroyed).toBe(false);
  });
});

describe('answers that are not read', () => {
  beforeEach(() => {
    jest.useFakeTimers({
      doNotFake: ['nextTick', 'setImmediate', 'setTimeout', 'clearTimeout', 'performance'],
    });
  });

  it('are cut after 60 s, while one that is still being made is not', async () => {
    const { begin } = await serve({});
    const [unread, poll] = [await begin(head('GET /big'), { reads: false }), await begin(head('GET /hold'))];
    jest.advanceTimersByTime(60_000);
    expect(unread.serverSide.destroyed).toBe(false);
    jest.advanceTimersByTime(1_000);
    expect([unread.serverSide.destroyed, poll.serverSide.destroyed]).toEqual([true, false]);
  });

  it('get their time again when the client reads', async () => {
    const client = await (await serve({})).begin(head('GET /hold'), { reads: false });
    const taken = new Promise((resolve) => client.response.write(BIG, resolve));
    await new Promise(setImmediate);
    jest.advanceTimersByTime(50_000);
    client.socket.resume();
    await taken;
    client.socket.pause();
    client.response.end(BIG);
    jest.advanceTimersByTime(50_000);
    expect(client.serverSide.destroyed).toBe(false);
  });

  it('are cut, the longest stalled first, past 64 MiB on the node', async () => {
    const { begin } = await serve({});
    const clients = [];
    while (clients.length < 4) clients.push(await begin(head('GET /big'), { reads: false }));
    jest.advanceTimersByTime(1_000);
    expect(clients.map(({ serverSide }) => serverSide.destroyed)).toEqual([true, true, false, false]);
  });
});

describe('closing', () => {
  it('answers a request that was on its way on an idle connection', async () => {
    const { server, connect } = await serve({});
    const client = await connect();
    await client.ask(head('GET /'));
    const closed = close(server);
    expect(await client.ask(head('GET /'))).toMatchObject({ status: 200, headers: { connection: 'close' } });
    await closed;
  });

  it('waits for an answer that is written but has not left', async () => {
    const { server, begin } = await serve({});
    const client = await begin(head('GET /big'), { reads: false });
    const closed = close(server);
    client.socket.resume();
    await Promise.all([closed, client.closed]);
    expect((await client.answer()).text).toHaveLength(BIG.length);
  });

  it('cuts a stream that outlasts the limit, so that it does not look whole', async () => {
    const { server, begin } = await serve({ drainMs: 20 });
    const client = await begin(head('GET /hold'));
    client.response.write('part');
    await Promise.all([close(server), client.closed]);
    expect(client.received).toMatch(/\r\n4\r\npart\r\n$/);
  });
});

it('reads a burst on open connections over several turns of the event loop, and pauses no WebSocket', async () => {
  const { server, connect } = await serve({});
  const paused = jest.fn();
  server.on('upgrade', (_, socket) =>
    socket.on('pause', paused).resume().write('HTTP/1.1 101 Switching Protocols\r\n\r\n'),
  );
  server.on('upgrade', (_, socket) => socket.on('end', () => socket.destroy()));
  await (await connect()).ask(head('GET /v1/ws', HANDSHAKE));
  const clients = await Promise.all(Array.from({ length: 3 * READS_A_TURN }, connect));
  await eventually(() => expect(server.openConnections).toBe(clients.length + 1));
  let [inTurn, most] = [0, 0];
  server.on('request', () => {
    if (inTurn === 0) setImmediate(() => (inTurn = 0));
    most = Math.max(most, ++inTurn);
  });
  // The first burst is on new connections, and the second on ones that were kept alive.
  for (const path of ['/first', '/second']) {
    const answers = await Promise.all(clients.map((client) => client.ask(head(`GET ${path}`))));
    expect(new Set(answers.map(({ text }) => text))).toEqual(new Set([path]));
  }
  expect(most).toBe(READS_A_TURN);
  expect(paused).not.toHaveBeenCalled();
});
