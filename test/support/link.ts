import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A loopback relay in front of a real store, so that one test can lose it while the others keep it. */
export async function linkTo(storeUrl: string) {
  const url = new URL(storeUrl);
  const store = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();
  let up = true;

  const server = createServer((near) => {
    if (!up) return void near.destroy();
    const far = connect(store);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from);
      from.setNoDelay().pipe(to);
      from.on('error', () => undefined);
      from.on('close', () => {
        sockets.delete(from);
        to.destroy();
      });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  const cut = () => {
    up = false;
    for (const socket of sockets) socket.destroy();
  };
  const mend = () => {
    up = true;
  };
  const close = async () => {
    cut();
    await once(server.close(), 'close');
  };
  return { url: url.href, cut, mend, close };
}
