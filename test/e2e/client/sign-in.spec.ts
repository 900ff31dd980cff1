import type { Client } from '../../../src/client';
import { useNode } from '../../support/app';
import { guestAt, newClient, seat } from '../../support/sdk';

const node = useNode();
const PASSWORD = 'correct horse battery';

beforeAll(() => newClient(node.url).register('regular', PASSWORD));

describe.each<[string, (client: Client, name: string) => ReturnType<Client['guest']>]>([
  ['guest', (client) => client.guest()],
  ['login', (client) => client.login('regular', PASSWORD)],
  ['register', (client, name) => client.register(name, PASSWORD)],
])('%s', (_name, signIn) => {
  it('replaces a revoked token, while a socket is being refused for it', async () => {
    const client = await guestAt(node.url);
    await client.post('/v1/auth/logout');
    const connected = client.connect();
    const { user } = await signIn(client, 'was_revoked');
    await connected;
    expect((await client.get('/v1/me')).id).toBe(user.id);
  });
});

it('keeps its token when a sign-in is refused', async () => {
  const client = await guestAt(node.url);
  const { token } = client;
  await expect(client.guest('x'.repeat(500))).rejects.toMatchObject({ code: 'invalid_request' });
  await expect(client.login('regular', 'wrong password')).rejects.toMatchObject({ code: 'unauthorized' });
  expect(client.token).toBe(token);
});

describe('logout()', () => {
  it('revokes and forgets the token, and ends whatever was waiting', async () => {
    const client = await guestAt(node.url);
    const { token } = client;
    const table = await client.table(await seat([await guestAt(node.url), await guestAt(node.url)], {}));
    const waits = Promise.allSettled([client.nextMatch(), table.ended, table.ratingChanges]);
    await client.logout();
    expect(await waits).toMatchObject(Array(3).fill({ reason: { code: 'closed' } }));
    expect([client.token, client.status]).toEqual([undefined, 'closed']);
    await expect(newClient(node.url, token).get('/v1/me')).rejects.toMatchObject({ code: 'unauthorized' });
  });

  it('succeeds with a token that is already revoked, and with none', async () => {
    const client = await guestAt(node.url);
    await client.post('/v1/auth/logout');
    await client.logout();
    await client.logout();
    expect(client.token).toBeUndefined();
  });
});

it('ends nextMatch() and queue() when the token is revoked elsewhere', async () => {
  const client = await guestAt(node.url);
  await client.connect();
  const waits = Promise.allSettled([client.nextMatch(), client.queue('casual')]);
  await newClient(node.url, client.token).logout();
  expect(await waits).toMatchObject(Array(2).fill({ reason: { code: 'unauthorized' } }));
});
