import type { Api } from '../../../harness/api/api';
import { useReceivers } from '../../../harness/api/receiver';
import { TICKETS } from '../../../harness/api/seating';
import { Socket } from '../../../harness/api/socket';
import { useNode } from '../../../harness/servers/app';
import type { Activity } from '../../../src/client';
import { commands, dataFor, operations, requestsFor } from './requests';
import { newWorld, type Outsider, type Secrets } from './world';

// The operations and commands come from the specs, so a new one is called here without being listed.

const node = useNode({ webhookAllowPrivate: true });
const newReceiver = useReceivers();
const outsiders = new Map<string, Outsider>();
let world: Awaited<ReturnType<typeof newWorld>>;

/** Refusals that come before a handler has looked at anything. */
const AT_THE_DOOR = ['invalid_request', 'insufficient_scope', 'banned', 'unauthorized'];

beforeAll(async () => {
  world = await newWorld(node, await newReceiver());
  for (const [who, make] of Object.entries(world.outsiders)) outsiders.set(who, await make());
  await world.turnPrivate();
}, 120_000);
afterAll(() => Socket.closeAll());

function foundIn(text: string, secrets: Secrets) {
  return Object.keys(secrets).filter((what) => text.includes(secrets[what]!));
}

/** What the outsiders' sockets have been shown since the last look. */
function pushedLeaks() {
  return [...outsiders].flatMap(([who, { sockets, secrets }]) =>
    sockets
      .flatMap(({ frames }) => frames.splice(0))
      .flatMap((frame) =>
        foundIn(JSON.stringify(frame), secrets()).map((what) => `${who} got ${what} in ${frame.event}`),
      ),
  );
}

/** Undoes what would have the next calls refused. Returns false if the token is good no more. */
async function recover(api: Api) {
  const { status, body } = await api.get('/v1/me');
  const activity = body.activity as Activity | null | undefined;
  if (activity?.type === 'lobby') await api.post(`/v1/lobbies/${activity.id}/leave`);
  if (activity?.type === 'ticket') await api.delete(`${TICKETS}/${activity.id}`);
  return status !== 401;
}

describe('nothing private reaches an outsider', () => {
  it('while lobbies and tournaments change', () => {
    expect(outsiders.get('a read app')!.sockets[0]!.frames.map(({ event }) => event)).toEqual(
      expect.arrayContaining(['lobby.updated', 'scoreboard.updated']),
    );
    expect(pushedLeaks()).toEqual([]);
  });

  it('though the same reads show each secret to those inside', async () => {
    const { "a deleted user's name": _erased, ...secrets } = world.everything();
    const seen = new Set<string>();
    for (const [, path, operation] of operations.filter(([method]) => method === 'get')) {
      for (const { url } of requestsFor(path, operation, world.known)) {
        for (const insider of world.insiders) {
          for (const what of foundIn((await insider.get(url)).text ?? '', secrets)) seen.add(what);
        }
      }
    }
    expect([...seen].sort()).toEqual(Object.keys(secrets).sort());
  }, 120_000);

  it.each(commands)('through the socket command %s', async (command) => {
    const codes = new Set<unknown>();
    for (const { sockets, known } of outsiders.values()) {
      for (const data of dataFor(command, { ...world.known, ...known })) {
        for (const socket of sockets.slice(0, 2))
          codes.add((await socket.request(command, data)).data.code ?? 'accepted');
      }
    }
    expect(pushedLeaks()).toEqual([]);
    expect([...codes].filter((code) => !AT_THE_DOOR.includes(code as string))).not.toEqual([]);
  });

  it.each(operations)('through %s %s', async (method, path, operation) => {
    const leaks = new Set<string>();
    const refusals = new Set<string>();
    let reached = false;
    for (const who of outsiders.keys()) {
      const { api, known, secrets, sockets } = outsiders.get(who)!;
      const wasSignedIn = method !== 'get' && (await recover(api));
      for (const { url, body } of requestsFor(path, operation, { ...world.known, ...known })) {
        const answer = await api.send(method as 'get', url, body);
        const text = `${JSON.stringify(answer.headers)} ${answer.text ?? String(answer.body)}`;
        for (const what of foundIn(text, secrets())) leaks.add(`${who} got ${what}`);
        // OAuth calls the code `error`, and its pages have none.
        const { error = answer.status === 400 ? 'invalid_request' : '', code = error } =
          answer.body as Record<string, string>;
        // To sign in with a wrong password is `unauthorized` too, but there no token is at fault.
        const isAtTheDoor =
          AT_THE_DOOR.includes(code) && (code !== 'unauthorized' || operation.security?.length !== 0);
        if (answer.status >= 400 && isAtTheDoor) refusals.add(text.slice(-300));
        else reached = true;
        if (wasSignedIn && answer.status < 300 && !(await recover(api))) {
          const next = await world.outsiders[who]!();
          outsiders.set(who, { ...next, sockets: [...next.sockets, ...sockets] });
          break;
        }
      }
    }
    expect([...leaks, ...pushedLeaks()]).toEqual([]);
    if (!reached)
      throw new Error(`No call got past validation. Add to world.ts.\n${[...refusals].join('\n')}`);
  });
});
