import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { startMatch } from '../../harness/api/lobby';
import { FAST, playOut } from '../../harness/api/play';
import { guests } from '../../harness/api/seating';
import { Socket } from '../../harness/api/socket';
import { useNode } from '../../harness/servers/app';
import { packageFile } from '../../src/infra/package-files';
import type { CompactVector } from '../../scripts/specs/compact-vectors';

const node = useNode();
afterEach(() => Socket.closeAll());

const python = (...args: string[]) =>
  promisify(execFile)(process.env.PYTHON ?? 'python3', ['-B', ...args], { cwd: packageFile('examples') });

const framesIn = ({ stdout }: { stdout: string }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it('compact.py decodes the test vectors', async () => {
  const { compact } = JSON.parse(readFileSync(packageFile('vectors.json'), 'utf8')) as {
    compact: CompactVector[];
  };
  const sent = compact.filter(({ sender }) => sender === 'server');
  const script = `
import json, sys, compact
decoder = compact.Decoder()
for text in sys.argv[1:]: print(json.dumps(decoder.decode(bytes.fromhex(text))))`;
  const decoded = framesIn(await python('-c', script, ...sent.map(({ hex }) => hex)));
  expect(decoded).toEqual(sent.map(({ frame }) => frame));
});

it('compact.py sees a live match as its players do in JSON', async () => {
  const players = await guests(3, node);
  const rules = { ...FAST, cardLimit: 100, idleLimitMs: 600_000, timeBankMs: 5_000 };
  const match = await startMatch(players, { rules });
  const watching = python('compact.py', node.url, match.id);
  await Promise.race([once(watching.child.stdout!, 'data'), watching]);
  const [seat] = await Promise.all(players.map((player) => playOut(player, match)));
  expect(framesIn(await watching).filter(({ data }) => data.seq)).toEqual(seat!.socket.events);
});
