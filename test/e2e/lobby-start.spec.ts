import { ok } from '../support/api';
import { useNode } from '../support/app';
import { startMatch } from '../support/lobby';

const node = useNode();

it('seats the players at a match, and frees them when it ends', async () => {
  const [host, guest] = [await node.api.guest(), await node.api.guest()];
  const match = await startMatch([host, guest]);
  expect(ok(await guest.get('/v1/me')).activity).toEqual({ type: 'match', id: match.id });
  ok(await host.post(`/v1/matches/${match.id}/resign`));
  expect(ok(await guest.get('/v1/me')).activity).toBeNull();
  await startMatch([guest, host]);
});
