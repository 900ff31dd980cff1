import { USER_FIELDS } from '../../../src/accounts/me';
import { newUsername, withKey } from '../../support/accounts';
import { ok, refusal } from '../../support/api';
import { useNode } from '../../support/app';
import { finishedInOrder, newUsers, store } from '../../support/archive';
import { openApi } from '../../support/contract';

const node = useNode();

describe('me', () => {
  it('is the caller in every path that names a user, and needs a good token', async () => {
    const [player, [other]] = [await node.api.register(newUsername()), await newUsers(node, 1)];
    await store(node, [finishedInOrder([player.user, other], { queue: 'duel' })]);
    const naming = new RegExp(`\\{(${USER_FIELDS.join('|')})\\}`, 'g');
    const paths = Object.entries(openApi.document.paths)
      .filter(([path, methods]) => methods.get && path.match(naming))
      .map(([path]) => path.replace('{queue}', 'duel'));
    expect(paths).toContain('/v1/users/{idOrUsername}/stats');

    for (const path of paths) {
      const [withId, withMe] = [path.replace(naming, player.user.id), path.replace(naming, 'me')];
      const [byId, byMe] = [await player.get(withId), await player.get(withMe)];
      expect([path, byMe.status, byMe.body]).toEqual([path, byId.status, byId.body]);
      for (const api of [node.api, node.api.as(`rst_${'a'.repeat(43)}`)])
        expect([path, refusal(await api.get(withMe))]).toEqual([path, '401 unauthorized']);
    }
  });

  it('works in a filter, in any letter case, and with a key that only reads', async () => {
    const [player, [bo, cy]] = [await node.api.register(newUsername()), await newUsers(node, 2)];
    const [together] = await store(node, [finishedInOrder([bo, player.user]), finishedInOrder([bo, cy])]);
    const reader = await withKey(player, ['read']);
    expect(ok(await reader.get('/v1/users/%20ME'))).toEqual(player.user);
    const { items } = ok(await reader.get(`/v1/users/${bo.id}/matches?opponent=Me`));
    expect(items).toMatchObject([{ id: together }]);
  });
});
