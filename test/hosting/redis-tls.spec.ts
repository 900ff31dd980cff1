import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { createSecureContext, createServer } from 'node:tls';
import { tryPort } from '../../src/embedded';
import { Api, ok } from '../support/api';
import { newStores } from '../support/app';
import { DEAL } from '../support/cluster';
import { startMatch } from '../support/lobby';
import { FAST, sitDown } from '../support/play';
import { settingsFor, startProcess } from '../support/process';
import { useOwnServers } from '../support/redis';

const start = useOwnServers();

/** A Redis that also speaks TLS, with a self-signed certificate for `localhost`. */
async function tlsRedis() {
  const redis = await start.redis();
  const [key, cert] = [join(redis.dataDir, 'key.pem'), join(redis.dataDir, 'cert.pem')];
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  // Under root, Redis runs as another user.
  chmodSync(key, 0o644);
  const port = await tryPort();
  const files = ['tls-cert-file', cert, 'tls-key-file', key];
  await redis.send('CONFIG', 'SET', ...files, 'tls-auth-clients', 'no', 'tls-port', port);
  const stores = await newStores();

  /** A process, because Node reads NODE_EXTRA_CA_CERTS only as it starts. */
  const nodeAt = (address: string, authority = cert) => {
    const redisUrl = `rediss://default:${redis.password}@${address}`;
    return startProcess({ ...settingsFor({ ...stores, redisUrl }), NODE_EXTRA_CA_CERTS: authority });
  };
  return { redis, port, key, cert, nodeAt };
}

async function expectPlay(url: string) {
  const api = new Api(url);
  const [ada, bo] = [await api.guest(), await api.guest()];
  const { id: matchId } = await startMatch([ada, bo], { deal: DEAL, rules: FAST });
  const [first, second] = [await sitDown(ada, matchId), await sitDown(bo, matchId)];
  await first.seen('match.started');
  await first.send('play', { matchId, number: 1 });
  await second.seen('card.played', { number: 1 });
  ok(await api.get('/health/ready'));
}

describe('a rediss:// URL', () => {
  it("plays a match over Redis's own TLS", async () => {
    const { port, nodeAt } = await tlsRedis();
    const node = await nodeAt(`localhost:${port}`);
    await expectPlay(node.url).finally(() => node.stop());
  });

  it('reaches a provider that picks the server by SNI', async () => {
    const { redis, key, cert, nodeAt } = await tlsRedis();
    const names: string[] = [];
    // It has no default certificate, so a handshake without a name fails.
    const provider = createServer({
      SNICallback: (name, done) => {
        names.push(name);
        done(null, createSecureContext({ key: readFileSync(key), cert: readFileSync(cert) }));
      },
    }).on('secureConnection', (near) => {
      const far = connect(redis.port, '127.0.0.1');
      near.on('error', () => far.destroy()).pipe(far);
      far.on('error', () => near.destroy()).pipe(near);
    });
    await once(provider.listen(0, '127.0.0.1'), 'listening');
    try {
      const node = await nodeAt(`localhost:${(provider.address() as AddressInfo).port}`);
      await expectPlay(node.url).finally(() => node.stop());
      expect(names).toEqual(['localhost', 'localhost']);
    } finally {
      provider.close();
    }
  });

  it('stops the start, with the cause, if the certificate is unknown or for another host', async () => {
    const { port, nodeAt } = await tlsRedis();
    await expect(nodeAt(`localhost:${port}`, '')).rejects.toThrow(/REDIS_URL.*self.signed certificate/);
    await expect(nodeAt(`127.0.0.1:${port}`)).rejects.toThrow(/REDIS_URL.*does not match certificate/);
  });
});
