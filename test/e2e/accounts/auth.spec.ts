import { ok, refusal } from '../../support/api';
import { useNode } from '../../support/app';

const node = useNode();
it('signs in and out', async () => {
  const guest = await node.api.guest();
  const kari = await guest.register('Kari');
  expect(ok(await node.api.get('/v1/users/KARI')).id).toBe(guest.user.id);
  ok(await node.api.post('/v1/auth/login', { username: ' kari', password: 'correct horse battery' }));
  ok(await kari.post('/v1/auth/logout'));
  expect(refusal(await kari.post('/v1/auth/logout'))).toBe('401 unauthorized');
});
