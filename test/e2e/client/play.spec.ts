import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { ENTER, LEAVE } from '../../../src/cli/play/terminal';
import { makeTempDataDir } from '../../../src/embedded';
import { useNode } from '../../support/app';
import { eventually } from '../../support/eventually';
import { linkTo } from '../../support/link';
import { FAST } from '../../support/play';
import { COMMAND, launch } from '../../support/process';
import { autoplay, guestAt } from '../../support/sdk';

const node = useNode();
const children: ChildProcess[] = [];
afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

function play(args: string[], env: Record<string, string> = {}) {
  const preload = ['--require', require.resolve('../../support/pretend-terminal.js')];
  const child = spawn(process.execPath, [...preload, COMMAND, 'play', ...args], {
    env: { ...process.env, ROTTESMELL_URL: undefined, ROTTESMELL_TOKEN: undefined, NO_COLOR: '1', ...env },
  });
  children.push(child);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const screen = () => output.stdout.split('\x1b[H').at(-1)!;
  const closed = once(child, 'close');
  return {
    child,
    output,
    screen,
    /** Waits for the text to be on the screen, and then types. */
    async on(text: string, keys = '') {
      await eventually(() => expect(screen() + output.stderr).toContain(text), 100_000);
      child.stdin.write(keys);
    },
    /** The exit code, and what it printed after putting the terminal back. */
    async end() {
      const [code] = await closed;
      expect(output.stdout.startsWith(ENTER) && output.stdout.includes(LEAVE)).toBe(true);
      expect(output.stderr).toContain('raw mode on\nraw mode off\n');
      return [code, output.stdout.split(LEAVE)[1]];
    },
  };
}

it('joins by code, wins by its keys, and resigns the rematch on quitting', async () => {
  const host = await guestAt(node.url, 'Host');
  const { code } = await host.post('/v1/lobbies', {
    body: {
      rules: FAST,
      deal: [
        ['2H', '7H'],
        ['7S', '3C'],
      ],
    },
  });
  const start = async () =>
    host.table(
      (await host.post('/v1/lobbies/{idOrCode}/start', { params: { path: { idOrCode: code } } })).id,
    );
  const game = play(['--server', node.url, '--join', code.toLowerCase(), '--name', 'Ada']);

  await game.on('Waiting for the host');
  autoplay(await start(), { slaps: false });
  await game.on('Press Enter when you are ready', '\r');
  await game.on('Your turn', 'f');
  await game.on('3 cards', ' ');
  await game.on('You won with every card');
  expect(game.screen()).toMatch(/You took 3 cards: double in \d+ ms/);

  await game.on('play again', 'r');
  const rematch = await start();
  autoplay(rematch);
  await game.on('Press Enter when you are ready', '\r');
  await game.on('Your turn', '\x03');
  const replay = `${node.url}/v1/matches/${rematch.matchId}/replay`;
  expect(await game.end()).toEqual([
    0,
    `Host won as the last at the table. You are number 2 of 2.\nReplay: ${replay}\n`,
  ]);
  expect(
    (await host.get('/v1/lobbies/{idOrCode}', { params: { path: { idOrCode: code } } })).seats,
  ).toHaveLength(1);
});

it('starts a server of its own when none answers, and leaves nothing behind at a signal', async () => {
  const nobody = await linkTo(node.url);
  nobody.cut();
  const TMPDIR = makeTempDataDir();
  try {
    const game = play(['--bots', '2'], { PORT: new URL(nobody.url).port, TMPDIR });
    await game.on('against Easy bot 1, Easy bot 2', '\r');
    await game.on('█');
    expect(readdirSync(TMPDIR)).toHaveLength(1);
    game.child.kill('SIGTERM');
    expect(await game.end()).toEqual([143, '']);
    expect(readdirSync(TMPDIR)).toEqual([]);
  } finally {
    rmSync(TMPDIR, { recursive: true });
    await nobody.close();
  }
}, 150_000);

it('prints a refusal where it stays in sight', async () => {
  const game = play(['--queue', 'duel'], { PORT: new URL(node.url).port });
  expect(await game.end()).toEqual([1, '']);
  expect(game.output.stderr).toMatch(/raw mode off\nrottesmell: .+--token/);
});

it('says what to do without a terminal', async () => {
  const { exited, output } = launch({}, { args: ['play', '--server', node.url] });
  expect([await exited, output.stdout]).toEqual([1, '']);
  expect(output.stderr).toContain('needs a terminal');
});
